package org.longcoref.storage;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A process that claims a run's folder. All of it is in a file's name, which no reader can find
 * half written.
 *
 * @param host a name that differs wherever process ids do, as between containers
 * @param started in seconds since 1970, which tells the process from a later one with its id
 */
public record Owner(String host, long pid, long started, String token) {
  private static final Pattern FILE_NAME =
      Pattern.compile("(.+)_(\\d{1,18})_(\\d{1,18})_([0-9a-f-]+)");

  /** A JVM works out start times from the time of boot, which moves when the clock is set. */
  private static final long START_TOLERANCE_SECONDS = 2;

  private static final String THIS_HOST = thisHost();

  public static Owner of(ProcessHandle process) {
    return new Owner(THIS_HOST, process.pid(), startOf(process), UUID.randomUUID().toString());
  }

  public static Optional<Owner> parse(String fileName) {
    Matcher parts = FILE_NAME.matcher(fileName);
    return parts.matches()
        ? Optional.of(
            new Owner(
                parts.group(1),
                Long.parseLong(parts.group(2)),
                Long.parseLong(parts.group(3)),
                parts.group(4)))
        : Optional.empty();
  }

  public String fileName() {
    return host + "_" + pid + "_" + started + "_" + token;
  }

  public String describe() {
    return "process " + pid + " on " + host.replaceFirst("~.*", "");
  }

  public boolean isKnownAlive() {
    return host.equals(THIS_HOST)
        && running()
            .filter(p -> Math.abs(startOf(p) - started) <= START_TOLERANCE_SECONDS)
            .isPresent();
  }

  public boolean isKnownDead() {
    return host.equals(THIS_HOST) && running().isEmpty();
  }

  private Optional<ProcessHandle> running() {
    return ProcessHandle.of(pid).filter(process -> process.isAlive() && !isZombie());
  }

  /** Java counts a killed process as alive until its parent has waited for it. */
  private boolean isZombie() {
    try {
      String status = Files.readString(Path.of("/proc", Long.toString(pid), "stat"));
      return status.startsWith(") Z", status.lastIndexOf(')'));
    } catch (IOException e) {
      return false;
    }
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::getEpochSecond).orElse(0L);
  }

  private static String thisHost() {
    String host;
    try {
      host =
          Files.readString(Path.of("/proc/sys/kernel/hostname")).strip()
              + "~"
              + Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).substring(0, 8)
              + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                  .toString()
                  .replaceAll("\\D", "");
    } catch (IOException notLinux) {
      try {
        host = InetAddress.getLocalHost().getHostName();
      } catch (IOException nameless) {
        host = "unknown~" + UUID.randomUUID();
      }
    }
    return host.replaceAll("[^A-Za-z0-9.~-]", "-");
  }
}
