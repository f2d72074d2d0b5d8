package org.longcoref.model.torch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What this machine's CPU can do. Only Linux tells; elsewhere it is taken to have no extras. */
public final class Processor {
  private static final Set<String> FLAGS = readFlags();

  private Processor() {}

  public static boolean isX86() {
    return Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
  }

  public static boolean hasAvx2() {
    return FLAGS.contains("avx2");
  }

  public static boolean hasAvx512() {
    return FLAGS.contains("avx512f");
  }

  /** Without this, bf16 is emulated, and runs seven times slower than fp32. */
  public static boolean hasBf16() {
    return FLAGS.contains("avx512_bf16");
  }

  /** Intel's matrix unit, with which bf16 is faster than int8. */
  public static boolean hasAmx() {
    return FLAGS.contains("amx_bf16") && hasBf16();
  }

  private static Set<String> readFlags() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("flags"))
          .limit(1)
          .flatMap(line -> Arrays.stream(line.split("\\s+", -1)))
          .collect(Collectors.toSet());
    } catch (IOException notLinux) {
      return Set.of();
    }
  }
}
