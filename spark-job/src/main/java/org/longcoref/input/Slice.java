package org.longcoref.input;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of one file's bytes. If the file turns out not to be divisible, its first slice reads it
 * all and the others nothing; so the driver plans without opening any file.
 *
 * <p>Not a record, since it travels by the cluster's serialiser and Kryo cannot make records.
 */
public final class Slice implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Opening a file costs about as much as reading this many bytes. */
  private static final long OPEN_COST = 16 << 10;

  public final int number;
  public final int file;
  public final String path;
  public final String name;
  public final long fileSize;
  public final long start;
  public final long end;
  public final @Nullable String unreadable;

  private Slice(int number, int fileNumber, InputFile file, long start, long end) {
    this.file = fileNumber;
    this.number = number;
    this.path = file.path();
    this.name = file.name();
    this.fileSize = file.size();
    this.start = start;
    this.end = end;
    this.unreadable = file.unreadable();
  }

  public static Slice whole(InputFile file) {
    return new Slice(0, 0, file, 0, file.size());
  }

  /**
   * A task's share: small enough that a modest corpus still spreads over the cluster. It is a power
   * of two, so that a corpus can grow without its documents changing their places.
   */
  public static long bytesPerTask(List<InputFile> files) {
    long total = files.stream().mapToLong(file -> file.size() + OPEN_COST).sum();
    return Math.max(2L << 20, Math.min(64L << 20, Long.highestOneBit(total / 64)));
  }

  public static List<Slice> cut(List<InputFile> files, @Nullable Format given, long bytes) {
    List<Slice> slices = new ArrayList<>();
    for (int number = 0; number < files.size(); number++) {
      InputFile file = files.get(number);
      long step = file.size() > bytes && mayDivide(file, given) ? bytes : file.size();
      long start = 0;
      do {
        slices.add(
            new Slice(slices.size(), number, file, start, Math.min(start + step, file.size())));
        start += step;
      } while (start < file.size());
    }
    return slices;
  }

  /** Neighbouring slices, about {@code bytes} to a task. */
  public static List<Slice[]> gather(List<Slice> slices, long bytes) {
    List<Slice[]> tasks = new ArrayList<>();
    int first = 0;
    long cost = 0;
    for (int next = 1; next <= slices.size(); next++) {
      Slice slice = slices.get(next - 1);
      cost += slice.end - slice.start + OPEN_COST;
      if (cost >= bytes || next == slices.size()) {
        tasks.add(slices.subList(first, next).toArray(Slice[]::new));
        first = next;
        cost = 0;
      }
    }
    return tasks;
  }

  private static boolean mayDivide(InputFile file, @Nullable Format given) {
    Format format = given != null ? given : Format.ofName(file.name());
    return format == null || format.isJson() || format == Format.PARQUET;
  }

  public boolean isFirst() {
    return start == 0;
  }

  public boolean isLast() {
    return end == fileSize;
  }

  public String source() {
    return Storage.display(path);
  }
}
