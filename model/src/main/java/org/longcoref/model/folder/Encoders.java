package org.longcoref.model.folder;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.hub.Hub;
import org.longcoref.model.hub.Snapshot;

/** Finds the encoder that a new model is to be built on. */
public final class Encoders {
  /**
   * An encoder on this machine.
   *
   * @param base how to get it again from the hub; null for a local folder, which a model must
   *     {@linkplain #copyInto carry}
   */
  public record Located(Path folder, ModelConfig.@Nullable Base base) {}

  private Encoders() {}

  /** Takes a folder, or downloads {@code id} or {@code id@revision} and pins it. */
  public static Located locate(String hubIdOrFolder, PrintWriter messages) {
    return locate(hubIdOrFolder, new Hub(System.getenv(), messages));
  }

  static Located locate(String hubIdOrFolder, Hub hub) {
    Path local = Path.of(hubIdOrFolder);
    if (Files.isDirectory(local)) {
      filesOf(local);
      return new Located(local.toAbsolutePath().normalize(), null);
    }
    if (Files.exists(local) || !Snapshot.looksLikeId(hubIdOrFolder)) {
      throw new BadInputException(
          "The encoder \""
              + hubIdOrFolder
              + "\" is neither a folder nor a hub id like FacebookAI/roberta-base.");
    }
    Snapshot commit = hub.pin(Snapshot.parse(hubIdOrFolder), ModelFiles.CONFIG);
    Map<String, String> checksums = new TreeMap<>();
    for (Path file :
        List.of(
            hub.fetchAny(commit, ModelFiles.CONFIG),
            hub.fetchAny(commit, ModelFiles.TOKENIZER),
            hub.fetchAny(commit, ModelFiles.ENCODER_WEIGHTS, ModelFiles.ENCODER_PICKLE))) {
      checksums.put(file.getFileName().toString(), hub.checksums().of(file));
    }
    return new Located(
        hub.folder(commit), new ModelConfig.Base(commit.id(), commit.revision(), checksums));
  }

  /** Copies what is needed of an encoder into a model's folder; gives the copy. */
  public static Path copyInto(Path encoder, Path modelFolder) throws IOException {
    Path copy = modelFolder.resolve(ModelFiles.OWN_ENCODER);
    List<Path> files = filesOf(encoder);
    for (Path file : files) {
      // From a stream, so that the copy of a read-only file is not read-only.
      try (InputStream bytes = Files.newInputStream(file)) {
        AtomicFiles.create(copy.resolve(file.getFileName()), draft -> Files.copy(bytes, draft));
      }
    }
    if (!files.contains(encoder.resolve(ModelFiles.ENCODER_WEIGHTS))) {
      // One left by an earlier encoder would be preferred to the pickle.
      Files.deleteIfExists(copy.resolve(ModelFiles.ENCODER_WEIGHTS));
    }
    return copy;
  }

  /** The config, the tokenizer and the weights of an encoder, all of which must be there. */
  public static List<Path> filesOf(Path encoder) {
    Path safetensors = encoder.resolve(ModelFiles.ENCODER_WEIGHTS);
    Path pickle = encoder.resolve(ModelFiles.ENCODER_PICKLE);
    List<Path> files =
        List.of(
            encoder.resolve(ModelFiles.CONFIG),
            encoder.resolve(ModelFiles.TOKENIZER),
            Files.exists(safetensors) || !Files.exists(pickle) ? safetensors : pickle);
    for (Path file : files) {
      if (!Files.isRegularFile(file)) {
        throw new BadInputException(
            encoder
                + " has no "
                + file.getFileName()
                + ". An encoder's folder needs config.json, tokenizer.json, and model.safetensors or pytorch_model.bin.");
      }
    }
    return files;
  }
}
