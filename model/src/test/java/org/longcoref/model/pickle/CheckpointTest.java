package org.longcoref.model.pickle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.BadInputException;
import org.longcoref.model.torch.Weights;

/** The samples are PyTorch's own output; make_samples.py, beside them, says what they hold. */
class CheckpointTest {
  private static boolean canaryWasLoaded;

  @TempDir Path folder;

  /** A class that a hostile pickle might name. */
  static final class Canary {
    static {
      canaryWasLoaded = true;
    }

    private Canary() {}
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip.pth", "legacy.pth", "protocol4.pth"})
  void tensorsOfEveryFloatingTypeAndLayoutComeOutAsRowMajorFloats(String sample)
      throws IOException {
    Map<String, Weights> tensors = Checkpoint.tensors(file(sample(sample)), "model");

    assertThat(tensors)
        .containsOnlyKeys(
            "plain",
            "transposed",
            "column",
            "parameter",
            "half",
            "bfloat",
            "double",
            "scalar",
            "empty");
    assertThat(tensors.get("plain").shape()).containsExactly(2, 3);
    assertThat(tensors.get("plain").values()).containsExactly(0, 1, 2, 3, 4, 5);
    assertThat(tensors.get("transposed").shape()).containsExactly(3, 2);
    assertThat(tensors.get("transposed").values()).containsExactly(0, 3, 1, 4, 2, 5);
    assertThat(tensors.get("column").values()).containsExactly(1, 4);
    assertThat(tensors.get("parameter").values()).containsExactly(7.25f, 8);
    assertThat(tensors.get("half").values())
        .containsExactly(-1.5f, 65504, 0x1p-24f, Float.NEGATIVE_INFINITY);
    assertThat(tensors.get("bfloat").values()).containsExactly(-2.5f, 0x1p100f);
    assertThat(tensors.get("double").values()).containsExactly(0.1f);
    assertThat(tensors.get("scalar").shape()).isEmpty();
    assertThat(tensors.get("scalar").values()).containsExactly(9);
    assertThat(tensors.get("empty").values()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip.pth", "legacy.pth", "protocol4.pth"})
  void settingsComeOutAsPlainDataFromInsideOmegaConf(String sample) throws IOException {
    Path file = file(sample(sample));

    assertThat(Checkpoint.data(file, "config"))
        .hasToString(
            "{\"name\":\"Zoë\",\"sizes\":[-3,70000,-5000000000],\"deep\":{\"rate\":0.4,\"on\":true,\"no\":null}}");
    assertThat(Checkpoint.data(file, "absent", "too").isNull()).isTrue();
  }

  @Test
  void nothingThatAPickleNamesIsLoadedOrCalled() throws IOException {
    Path marker = folder.resolve("marker");
    String canary = "c" + getClass().getPackageName() + "\nCheckpointTest$Canary\n";
    Path file =
        zip(
            "}("
                + text("call")
                + "cos\nmkdir\n"
                + text(marker.toString())
                + "\u0085R"
                + text("new")
                + canary
                + ")\u0081}b"
                + text("kept")
                + "K\u0007u.");

    assertThat(Checkpoint.data(file)).hasToString("{\"call\":null,\"new\":null,\"kept\":7}");
    assertThat(Checkpoint.tensors(file)).isEmpty();
    assertThat(marker).doesNotExist();
    assertThat(canaryWasLoaded).isFalse();
  }

  @Test
  void aPicklePastALimitIsRefused() throws IOException {
    assertRefused(zip("X\u00ff\u00ff\u00ff\u007f"), "longer than 64 MiB");
    assertRefused(zip("N0".repeat(Unpickler.MAX_STEPS)), "more than 2000000 steps");
    assertRefused(zip("]q\u0000h\u0000a."), "levels deep");
    assertRefused(zip("]q\u0000" + "h\u0000\u0086q\u0000".repeat(50) + "."), "values long");
  }

  @Test
  void aTensorMayNotClaimMoreThanIsThere() throws IOException {
    assertRefused(zip(tensor(1 << 30, 1 << 30, 1)), "more numbers than it has bytes");
    assertRefused(zip(tensor(1, 1 << 30, 0)), "more numbers than it has bytes");
    assertRefused(zip(tensor(4, 3, 2)), "past the end of its storage");
    assertRefused(zip(tensor(4, 4, 1)), "the zip has no data/0");
  }

  @Test
  void filesThatAreNotWholeCheckpointsAreNamedForWhatTheyAre() throws IOException {
    byte[] legacy = sample("legacy.pth");
    assertRefused(file(Arrays.copyOf(legacy, legacy.length - 1)), "it ends too soon");
    assertRefused(file(Arrays.copyOf(sample("zip.pth"), 900)), "zip END header not found");
    assertRefused(
        file("version https://git-lfs.github.com/spec/v1".getBytes(ISO_8859_1)), "Git LFS pointer");
    assertRefused(file(new byte[0]), "does not begin as one");
  }

  @Test
  void aChangedNumberInAZipIsNoticed() throws IOException {
    byte[] bytes = sample("zip.pth");
    bytes[new String(bytes, ISO_8859_1).indexOf("\0\0\u00e8@")] = 1; // The parameter's 7.25.
    Path file = file(bytes);

    assertThatThrownBy(() -> Map.copyOf(Checkpoint.tensors(file, "model")))
        .hasMessageContaining("fails its CRC");
  }

  @Property(seed = "11", tries = 300)
  void anyChangedByteIsEitherReadOrRefusedInASentence(
      @ForAll @IntRange(max = 1500) int at, @ForAll byte value) throws IOException {
    byte[] bytes = sample("legacy.pth");
    bytes[at] = value;
    Path file = Files.write(Files.createTempFile("changed", ".pth"), bytes);
    Throwable failure = catchThrowable(() -> Map.copyOf(Checkpoint.tensors(file, "model")));
    Files.delete(file);

    if (failure != null) {
      assertThat(failure).isInstanceOf(BadInputException.class);
    }
  }

  private static void assertRefused(Path file, String reason) {
    assertThatThrownBy(
            () -> {
              Checkpoint.data(file);
              Checkpoint.tensors(file).get("w");
            })
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(file + " is not a readable PyTorch checkpoint", reason);
  }

  /** A dict of one vector. */
  private static String tensor(int stored, int size, int stride) {
    String storage =
        "("
            + text("storage")
            + "ctorch\nFloatStorage\n"
            + text("0")
            + text("cpu")
            + "J"
            + int32(stored)
            + "tQ";
    return "}"
        + text("w")
        + "ctorch._utils\n_rebuild_tensor_v2\n("
        + storage
        + "K\0J"
        + int32(size)
        + "\u0085J"
        + int32(stride)
        + "\u0085tRs.";
  }

  private static String text(String ascii) {
    return "X" + int32(ascii.length()) + ascii;
  }

  private static String int32(int value) {
    return new String(
        new byte[] {(byte) value, (byte) (value >> 8), (byte) (value >> 16), (byte) (value >> 24)},
        ISO_8859_1);
  }

  private Path zip(String pickle) throws IOException {
    Path file = file(new byte[0]);
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("archive/data.pkl"));
      zip.write(("\u0080\u0002" + pickle).getBytes(ISO_8859_1));
    }
    return file;
  }

  private Path file(byte[] bytes) throws IOException {
    return Files.write(Files.createTempFile(folder, "model", ".pth"), bytes);
  }

  private static byte[] sample(String name) throws IOException {
    try (InputStream in = CheckpointTest.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }
}
