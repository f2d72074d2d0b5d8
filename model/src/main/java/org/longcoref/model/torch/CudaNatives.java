package org.longcoref.model.torch;

import ai.djl.util.Utils;
import ai.djl.util.cuda.CudaUtils;
import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * Lets the CUDA build run on a host that has only NVIDIA's driver, or no GPU at all.
 *
 * <p>DJL looks for GPUs through the host's CUDA toolkit. Where that is absent or older than the
 * build, it passes over the natives in the jar and tries to download others. The jar has a CUDA
 * runtime of its own, so this unpacks the natives and shows DJL where both are.
 */
record CudaNatives(Path folder, String version, String flavor) {
  /** The subfolder with a link to the CUDA runtime, under the name that DJL looks for. */
  private static final String RUNTIME = "runtime";

  private static final String DRAFT = "unpacking-";

  private static boolean prepared;

  /** Does nothing in the CPU build, or if the user has named a PyTorch of their own. */
  static synchronized void prepare() {
    if (!prepared && Utils.getEnvOrSystemProperty("PYTORCH_LIBRARY_PATH") == null) {
      Path cache = Utils.getEngineCacheDir("longcoref");
      try {
        unpack(CudaNatives.class.getClassLoader(), cache).ifPresent(CudaNatives::showToDjl);
      } catch (IOException e) {
        throw new UncheckedIOException(
            "The CUDA natives need 4.1 GB in %s (%s). Make room, or set DJL_CACHE_DIR."
                .formatted(cache, e.getMessage()),
            e);
      }
    }
    prepared = true;
  }

  /** Empty unless the class path has CUDA natives. The folder appears whole or not at all. */
  static Optional<CudaNatives> unpack(ClassLoader jars, Path cache) throws IOException {
    Properties bundle = new Properties();
    try (InputStream in = jars.getResourceAsStream("native/lib/pytorch.properties")) {
      if (in != null) {
        bundle.load(in);
      }
    }
    String flavor = bundle.getProperty("flavor", "cpu");
    if (!flavor.startsWith("cu")) {
      return Optional.empty();
    }
    String version = bundle.getProperty("version");
    Path folder = cache.resolve(version + "-" + flavor);
    if (!Files.isDirectory(folder)) {
      removeAbandonedDrafts(Files.createDirectories(cache));
      Path draft = Files.createTempDirectory(cache, DRAFT);
      try {
        String prefix = "pytorch/" + flavor + "/" + bundle.getProperty("classifier") + "/";
        copy(jars, prefix, List.of(bundle.getProperty("libraries").split(",", -1)), draft);
        Utils.moveQuietly(draft, folder);
      } finally {
        Utils.deleteQuietly(draft);
      }
    }
    return Optional.of(new CudaNatives(folder, version, flavor));
  }

  /** An executor that is killed while it unpacks leaves gigabytes behind. */
  private static void removeAbandonedDrafts(Path cache) throws IOException {
    long anHourAgo = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(cache, DRAFT + "*")) {
      for (Path draft : drafts) {
        if (draft.toFile().lastModified() < anHourAgo) {
          Utils.deleteQuietly(draft);
        }
      }
    }
  }

  private static void copy(ClassLoader jars, String prefix, List<String> libraries, Path to)
      throws IOException {
    for (String library : libraries) {
      try (InputStream in = jars.getResourceAsStream(prefix + library)) {
        if (in == null) {
          throw new IOException("the jar lacks " + library);
        }
        Files.copy(in, to.resolve(library));
      }
      // PyTorch's copy has a hash in its name, and DJL asks for the plain one.
      if (library.startsWith("libcudart")) {
        Path link = Files.createDirectory(to.resolve(RUNTIME)).resolve("libcudart.so");
        Files.createSymbolicLink(link, Path.of("..", library));
      }
    }
  }

  private void showToDjl() {
    NativeLibrary.addSearchPath("cudart", folder.resolve(RUNTIME).toString());
    System.setProperty("PYTORCH_LIBRARY_PATH", folder.toString());
    System.setProperty("PYTORCH_VERSION", version);
    // As "cpu", DJL leaves out the one library that cannot load without NVIDIA's driver.
    System.setProperty("PYTORCH_FLAVOR", CudaUtils.hasCuda() ? flavor : "cpu");
  }
}
