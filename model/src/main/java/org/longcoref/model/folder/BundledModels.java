package org.longcoref.model.folder;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.hub.Hub;

/** The models in the jar. Each is unpacked once, to a folder named for its contents. */
record BundledModels(ClassLoader jar) {
  private static final String ROOT = "org/longcoref/models/";

  List<String> names() {
    if (jar.getResource(ROOT + "index.txt") == null) {
      return List.of();
    }
    try {
      return text("index.txt").lines().map(String::strip).filter(name -> !name.isEmpty()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path unpack(String name, Hub hub) {
    try {
      String config = text(name + "/" + ModelFiles.CONFIG);
      String weights = weightsChecksum(name, config);
      String version = name + "-" + DigestUtils.sha256Hex(config + weights).substring(0, 16);
      try {
        return unpack(
            name, config, weights, hub.ownCache().resolve("models").resolve(version), hub);
      } catch (FileSystemException readOnlyCache) {
        // A cluster's containers often have no home folder.
        Path folder = Files.createTempDirectory("longcoref-" + name);
        folder.toFile().deleteOnExit();
        folder.resolve(ModelFiles.CONFIG).toFile().deleteOnExit();
        folder.resolve(ModelFiles.WEIGHTS).toFile().deleteOnExit();
        return unpack(name, config, weights, folder, hub);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path unpack(String name, String config, String weightsChecksum, Path folder, Hub hub)
      throws IOException {
    unpackFile(
        keeperOf(name, weightsChecksum), folder.resolve(ModelFiles.WEIGHTS), weightsChecksum, hub);
    unpackFile(name, folder.resolve(ModelFiles.CONFIG), DigestUtils.sha256Hex(config), hub);
    return folder;
  }

  /** Names that differ only in what they mark share one file of weights. */
  private String keeperOf(String name, String weightsChecksum) throws IOException {
    for (String other : names()) {
      if (jar.getResource(ROOT + other + "/" + ModelFiles.WEIGHTS) != null
          && weightsChecksum(other, text(other + "/" + ModelFiles.CONFIG))
              .equals(weightsChecksum)) {
        return other;
      }
    }
    return name;
  }

  private void unpackFile(String name, Path file, String checksum, Hub hub) throws IOException {
    if (!hub.checksums().matches(file, checksum)) {
      try (InputStream bytes = open(name + "/" + file.getFileName())) {
        AtomicFiles.create(file, draft -> Files.copy(bytes, draft));
      }
    }
  }

  private String weightsChecksum(String name, String config) throws IOException {
    JsonNode recorded =
        ModelConfig.JSON.readTree(config).path("provenance").path(ModelLocator.WEIGHTS_SHA256);
    if (recorded.isTextual()) {
      return recorded.asText();
    }
    try (InputStream bytes = open(name + "/" + ModelFiles.WEIGHTS)) {
      return DigestUtils.sha256Hex(bytes);
    }
  }

  private String text(String resource) throws IOException {
    return IOUtils.resourceToString(ROOT + resource, StandardCharsets.UTF_8, jar);
  }

  private InputStream open(String resource) throws IOException {
    return IOUtils.resourceToURL(ROOT + resource, jar).openStream();
  }
}
