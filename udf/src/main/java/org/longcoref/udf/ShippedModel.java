package org.longcoref.udf;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;

/** A model that the driver has found, in a form that tasks can open without a network. */
public final class ShippedModel implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String checksum;
  private final @Nullable String folder;
  private final @Nullable String encoder;
  private final String[] shippedFiles;

  private ShippedModel(
      String checksum, @Nullable String folder, @Nullable String encoder, String[] shippedFiles) {
    this.checksum = checksum;
    this.folder = folder;
    this.encoder = encoder;
    this.shippedFiles = shippedFiles;
  }

  /** For tasks in this JVM, which read the files where they lie. */
  public static ShippedModel inPlace(ModelFiles files) {
    return new ShippedModel(
        ModelLocator.checksum(files),
        files.folder().toString(),
        files.encoder().toString(),
        new String[0]);
  }

  /** Has Spark copy the files to every executor, once per application. */
  public static synchronized ShippedModel ship(SparkContext spark, ModelFiles files) {
    if (spark.isLocal()) {
      return inPlace(files);
    }
    Map<String, Path> sources = new LinkedHashMap<>();
    for (String name : List.of(ModelFiles.CONFIG, ModelFiles.WEIGHTS)) {
      sources.put(name, files.folder().resolve(name));
    }
    for (Path file : Encoders.filesOf(files.encoder())) {
      sources.put(ModelFiles.OWN_ENCODER + "/" + file.getFileName(), file);
    }
    ShippedModel model =
        new ShippedModel(
            ModelLocator.checksum(files), null, null, sources.keySet().toArray(String[]::new));
    try {
      Path links = Scratch.folder();
      for (Map.Entry<String, Path> source : sources.entrySet()) {
        String name = model.flatName(source.getKey());
        if (ScalaSeqs.<String>from(spark, "listFiles").stream()
            .noneMatch(added -> added.endsWith("/" + name))) {
          Path link = Scratch.link(links.resolve(name), source.getValue());
          // As a URI, since Spark would follow a plain path's link and take the target's name.
          spark.addFile(link.toUri().toString());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return model;
  }

  public String checksum() {
    return checksum;
  }

  /** The files as this executor has them. */
  ModelFiles files() throws IOException {
    if (folder != null && encoder != null) {
      return new ModelFiles(Path.of(folder), Path.of(encoder));
    }
    Path root = Scratch.folder();
    Path ownEncoder = Files.createDirectory(root.resolve(ModelFiles.OWN_ENCODER));
    ownEncoder.toFile().deleteOnExit();
    for (String name : shippedFiles) {
      Scratch.link(root.resolve(name), new File(SparkFiles.get(flatName(name))).toPath());
    }
    return new ModelFiles(root, ownEncoder);
  }

  /** Spark keeps an application's files in one folder, where names must differ. */
  private String flatName(String name) {
    return "longcoref-" + checksum.substring(0, 16) + "-" + name.replace('/', '-');
  }
}
