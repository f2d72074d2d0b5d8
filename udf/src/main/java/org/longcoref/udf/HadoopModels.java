package org.longcoref.udf;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.longcoref.BadInputException;
import org.longcoref.message.Secrets;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;

/** Extends {@link ModelLocator} to model folders on any Hadoop file system. */
public final class HadoopModels {
  private static final Pattern URI = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/.*");

  private HadoopModels() {}

  /**
   * Readies a bundled model, a local folder or a folder at a URI.
   *
   * @param hadoop asked only for a URI, since Hadoop is slow to start
   */
  public static ModelFiles locate(
      String model, Supplier<Configuration> hadoop, PrintWriter messages) {
    if (!URI.matcher(model).matches()) {
      return ModelLocator.locate(model, messages);
    }
    try {
      var remote = new org.apache.hadoop.fs.Path(model);
      if (remote.toUri().getScheme().equals("file")) {
        return ModelLocator.locate(remote.toUri().getPath(), messages);
      }
      return ModelLocator.locate(copy(remote, hadoop.get()).toString(), messages);
    } catch (UnsupportedFileSystemException | IllegalArgumentException e) {
      // Here and below without the cause, whose message may hold the URI's password.
      throw new BadInputException(
          Secrets.hide(
              "The model %s cannot be read (%s). Name a bundled model, a folder or a Hadoop URI."
                  .formatted(model, e.getMessage())));
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(
              Secrets.hide("The model " + model + " cannot be copied: " + e.getMessage())));
    }
  }

  private static Path copy(org.apache.hadoop.fs.Path remote, Configuration hadoop)
      throws IOException {
    FileSystem files = remote.getFileSystem(hadoop);
    List<String> own = List.of(ModelFiles.CONFIG, ModelFiles.WEIGHTS);
    for (String name : own) {
      if (!files.exists(remote.suffix("/" + name))) {
        throw new BadInputException(
            Secrets.hide(remote.toString()) + " is not a model folder: it has no " + name + ".");
      }
    }
    Path local = Scratch.folder();
    copyThoseFound(files, remote, own, local);
    var encoder = remote.suffix("/" + ModelFiles.OWN_ENCODER);
    if (files.exists(encoder)) {
      Path localEncoder = Files.createDirectory(local.resolve(ModelFiles.OWN_ENCODER));
      localEncoder.toFile().deleteOnExit();
      copyThoseFound(
          files,
          encoder,
          List.of(
              ModelFiles.CONFIG,
              ModelFiles.TOKENIZER,
              ModelFiles.ENCODER_WEIGHTS,
              ModelFiles.ENCODER_PICKLE),
          localEncoder);
    }
    return local;
  }

  private static void copyThoseFound(
      FileSystem files, org.apache.hadoop.fs.Path from, List<String> names, Path to)
      throws IOException {
    for (String name : names) {
      if (files.exists(from.suffix("/" + name))) {
        to.resolve(name).toFile().deleteOnExit();
        try (InputStream in = files.open(from.suffix("/" + name))) {
          Files.copy(in, to.resolve(name));
        }
      }
    }
  }
}
