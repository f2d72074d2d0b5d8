package org.longcoref.model.folder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.longcoref.BadInputException;
import org.longcoref.model.hub.Checksums;
import org.longcoref.model.hub.Hub;
import org.longcoref.model.hub.Snapshot;

/** Finds a model's files, and checks them against the checksums in its config. */
public final class ModelLocator {
  /** The model that is used when none is named. */
  public static final String DEFAULT = "general";

  /** The field of a model's provenance that holds the checksum of its weights. */
  public static final String WEIGHTS_SHA256 = "weights_sha256";

  /** Likewise for each file of an encoder that is not on the hub. */
  public static final String ENCODER_SHA256 = "encoder_sha256";

  private static final BundledModels BUNDLED =
      new BundledModels(ModelLocator.class.getClassLoader());

  private final BundledModels bundled;
  private final Hub hub;
  private final PrintWriter messages;

  ModelLocator(BundledModels bundled, Hub hub, PrintWriter messages) {
    this.bundled = bundled;
    this.hub = hub;
    this.messages = messages;
  }

  /** Readies a bundled model or a local folder, downloading its base encoder if need be. */
  public static ModelFiles locate(String nameOrFolder, PrintWriter messages) {
    return standard(messages).files(nameOrFolder);
  }

  /** Checks a model again by reading every byte, and mends its base encoder if that is damaged. */
  public static void recheck(ModelFiles files, PrintWriter messages) {
    standard(messages).recheck(files);
  }

  /** The model's own folder, without its base encoder. This contacts nothing. */
  public static Path folder(String nameOrFolder, PrintWriter messages) {
    return standard(messages).folderOf(nameOrFolder);
  }

  public static List<String> bundledNames() {
    return BUNDLED.names();
  }

  /** One SHA-256 for the config, the weights and the encoder, wherever they lie. */
  public static String checksum(ModelFiles files) {
    return standard(new PrintWriter(Writer.nullWriter())).checksumOf(files);
  }

  /** The value of {@link #ENCODER_SHA256}. */
  public static JsonNode encoderChecksums(Path encoder) {
    Checksums checksums = standard(new PrintWriter(Writer.nullWriter())).hub.checksums();
    ObjectNode json = ModelConfig.JSON.createObjectNode();
    Encoders.filesOf(encoder)
        .forEach(file -> json.put(file.getFileName().toString(), checksums.of(file)));
    return json;
  }

  private static ModelLocator standard(PrintWriter messages) {
    return new ModelLocator(BUNDLED, new Hub(System.getenv(), messages), messages);
  }

  ModelFiles files(String nameOrFolder) {
    Path folder = folderOf(nameOrFolder);
    ModelConfig config = ModelConfig.read(folder);
    Path weights = folder.resolve(ModelFiles.WEIGHTS);
    if (!Files.isRegularFile(weights)) {
      throw new BadInputException(
          folder + " has no " + ModelFiles.WEIGHTS + ". Copy the whole model folder.");
    }
    JsonNode provenance = config.provenance();
    if (provenance != null && provenance.hasNonNull(WEIGHTS_SHA256)) {
      verify(weights, provenance.get(WEIGHTS_SHA256).asText());
    }
    return new ModelFiles(folder, encoderOf(folder, config));
  }

  void recheck(ModelFiles files) {
    hub.checksums().forget(files.folder().resolve(ModelFiles.WEIGHTS));
    Encoders.filesOf(files.encoder()).forEach(hub.checksums()::forget);
    files(files.folder().toString());
  }

  private Path folderOf(String nameOrFolder) {
    List<String> names = bundled.names();
    Path folder = Path.of(nameOrFolder);
    if (names.contains(nameOrFolder)) {
      if (Files.exists(folder.resolve(ModelFiles.CONFIG))) {
        messages.println(
            "Using the bundled model "
                + folder
                + ". For the folder of that name, write ./"
                + folder
                + ".");
      }
      return bundled.unpack(nameOrFolder, hub);
    }
    if (nameOrFolder.isEmpty() || !Files.isDirectory(folder)) {
      throw new BadInputException(
          "There is no model \""
              + nameOrFolder
              + "\". Name a model folder"
              + (names.isEmpty() ? "." : " or a bundled model: " + String.join(", ", names) + "."));
    }
    return folder.toAbsolutePath().normalize();
  }

  private Path encoderOf(Path folder, ModelConfig config) {
    ModelConfig.Base base = config.base();
    if (base != null
        && (base.id() == null
            || base.revision() == null
            || base.files() == null
            || base.files().containsValue(null))) {
      throw new BadInputException(
          folder.resolve(ModelFiles.CONFIG)
              + " is damaged: \"base\" needs an id, a revision and files with checksums.");
    }
    Path own = folder.resolve(ModelFiles.OWN_ENCODER);
    if (Files.isDirectory(own)) {
      for (Path file : Encoders.filesOf(own)) {
        if (config.provenance() != null && config.provenance().has(ENCODER_SHA256)) {
          verify(
              file,
              config.provenance().get(ENCODER_SHA256).path(file.getFileName().toString()).asText());
        }
      }
      if (base != null) {
        base.files().forEach((file, sha256) -> verify(own.resolve(file), sha256));
      }
      return own;
    }
    if (base == null) {
      throw new BadInputException(
          folder
              + " names no base encoder and has no encoder/ folder. Copy the whole model folder.");
    }
    return hub.fetch(new Snapshot(base.id(), base.revision()), base.files());
  }

  private void verify(Path file, String sha256) {
    if (!hub.checksums().matches(file, sha256)) {
      throw new BadInputException(
          file
              + " is damaged or replaced: its SHA-256 is not the one in the model's config.json. Copy the model again.");
    }
  }

  String checksumOf(ModelFiles files) {
    TreeMap<String, String> parts = new TreeMap<>();
    for (String file : List.of(ModelFiles.CONFIG, ModelFiles.WEIGHTS)) {
      parts.put(file, hub.checksums().of(files.folder().resolve(file)));
    }
    // A base on the hub is already pinned by the config.
    if (files.config().base() == null) {
      for (Path file : Encoders.filesOf(files.encoder())) {
        parts.put(ModelFiles.OWN_ENCODER + "/" + file.getFileName(), hub.checksums().of(file));
      }
    }
    return DigestUtils.sha256Hex(parts.toString());
  }
}
