package org.longcoref.annotate;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;
import org.longcoref.storage.Cleanup;
import org.longcoref.storage.Folders;

/**
 * Empty files that say what a task has in the model. Those that remain mark where a JVM died.
 *
 * <p>A name is FIRST_LAST_WORDS_TOKEN: a range of input order, and how far a document had come that
 * had the JVM to itself.
 */
final class Traces implements Closeable {
  /** In place of the words, for work that shared its JVM. */
  static final long SHARED = -1;

  record Death(long first, long last, long words) {
    boolean covers(long order) {
      return first <= order && order <= last;
    }
  }

  private static final Pattern NAME = Pattern.compile("(\\d+)_(\\d+)_(-?\\d+)_.+");

  private final FileSystem files;
  private final Path folder;
  private final Cleanup onStop;
  private @Nullable Path current;

  Traces(FileSystem files, Path folder) {
    this.files = files;
    this.folder = folder;
    // A JVM that is told to stop, by Ctrl-C or by its cluster, was not killed by a document.
    this.onStop = new Cleanup(this::erase);
  }

  List<Death> deaths() throws IOException {
    return Folders.list(files, folder).stream()
        .map(file -> NAME.matcher(file.getPath().getName()))
        .filter(Matcher::matches)
        .map(
            name ->
                new Death(
                    Long.parseLong(name.group(1)),
                    Long.parseLong(name.group(2)),
                    Long.parseLong(name.group(3))))
        .toList();
  }

  /** In place of the one before. */
  synchronized void leave(long first, long last, long words) throws IOException {
    erase();
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      current = new Path(folder, first + "_" + last + "_" + words + "_" + UUID.randomUUID());
      files.create(current).close();
    }
  }

  synchronized void erase() throws IOException {
    if (current != null) {
      files.delete(current, false);
      current = null;
    }
  }

  @Override
  public void close() throws IOException {
    onStop.close();
  }
}
