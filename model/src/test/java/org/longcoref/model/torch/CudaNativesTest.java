package org.longcoref.model.torch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real natives take 2.5 GB, so these class paths only have their layout. */
class CudaNativesTest {
  @TempDir Path jar;
  @TempDir Path cache;

  @Test
  void theRuntimeAppearsUnderTheNameThatDjlLooksFor() throws IOException {
    CudaNatives natives = unpack("cu124", "libcudart-1a.so.12").orElseThrow();

    assertThat(natives).isEqualTo(new CudaNatives(cache.resolve("2.5-cu124"), "2.5", "cu124"));
    assertThat(natives.folder().resolve("runtime/libcudart.so")).hasContent("runtime");
    assertThat(cache.toFile().list()).containsExactly("2.5-cu124");
  }

  @Test
  void theCpuBuildIsLeftToDjl() throws IOException {
    assertThat(unpack("cpu", "libcudart-1a.so.12")).isEmpty();
    assertThat(cache).isEmptyDirectory();
  }

  @Test
  void aFailedUnpackingLeavesNothingToBeTakenForWhole() {
    assertThatThrownBy(() -> unpack("cu124", "libcudart-1a.so.12,libtorch.so"))
        .hasMessage("the jar lacks libtorch.so");
    assertThat(cache).isEmptyDirectory();
  }

  @Test
  void aDraftThatWasAbandonedIsRemovedAndOneInUseIsNot() throws IOException {
    Files.setLastModifiedTime(
        Files.createDirectory(cache.resolve("unpacking-old")), FileTime.fromMillis(1));
    Files.createDirectory(cache.resolve("unpacking-new"));

    assertThat(unpack("cu124", "libcudart-1a.so.12")).isPresent();

    assertThat(cache.toFile().list()).containsExactlyInAnyOrder("2.5-cu124", "unpacking-new");
  }

  private Optional<CudaNatives> unpack(String flavor, String libraries) throws IOException {
    Files.writeString(
        Files.createDirectories(jar.resolve("native/lib")).resolve("pytorch.properties"),
        "version=2.5\nclassifier=linux\nflavor=" + flavor + "\nlibraries=" + libraries);
    Path folder = Files.createDirectories(jar.resolve("pytorch/" + flavor + "/linux"));
    Files.writeString(folder.resolve("libcudart-1a.so.12"), "runtime");
    try (URLClassLoader jars = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      return CudaNatives.unpack(jars, cache);
    }
  }
}
