package org.longcoref.model.hub;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The standard Hugging Face cache: blobs named by their ETag, a folder of links for each commit,
 * and the commit of each branch.
 *
 * <p>Python's locks (flock) and Java's (fcntl) do not see each other, so partial files and locks
 * have names of their own here. What the two clients share only ever appears by an atomic rename.
 */
record HubCache(Path root) {
  private static @Nullable HubCache temporary;

  /** A cache that lasts as long as this JVM. */
  static synchronized HubCache temporary() {
    if (temporary == null) {
      try {
        Path folder = Files.createTempDirectory("longcoref-hub");
        Runtime.getRuntime()
            .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
        temporary = new HubCache(folder);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return temporary;
  }

  /** Whether it has this repository already, or could take it. */
  boolean canHold(Snapshot snapshot) {
    Path nearest = repository(snapshot);
    while (nearest != null && !Files.exists(nearest)) {
      nearest = nearest.getParent();
    }
    return nearest != null
        && Files.isDirectory(nearest)
        && (nearest.equals(repository(snapshot)) || Files.isWritable(nearest));
  }

  Path folder(Snapshot snapshot) {
    return repository(snapshot).resolve("snapshots").resolve(snapshot.revision());
  }

  Path blob(Snapshot snapshot, String etag) {
    return repository(snapshot).resolve("blobs").resolve(etag);
  }

  Path partialBlob(Snapshot snapshot, String etag) {
    return blob(snapshot, etag + ".longcoref.incomplete");
  }

  /** Opens the file whose lock guards the download of a blob. */
  FileChannel openLock(Snapshot snapshot, String etag) throws IOException {
    Path folder = root.resolve(".locks").resolve(repository(snapshot).getFileName());
    return FileChannel.open(
        Files.createDirectories(folder).resolve(etag + ".longcoref.lock"),
        StandardOpenOption.CREATE,
        StandardOpenOption.WRITE);
  }

  /** The commit that a branch or tag had when it was last looked up. */
  Optional<String> commitOf(Snapshot branch) {
    try {
      return Optional.of(Files.readString(ref(branch)).strip()).filter(Snapshot::isCommit);
    } catch (IOException neverLookedUp) {
      return Optional.empty();
    }
  }

  void rememberCommit(Snapshot branch, String commit) throws IOException {
    AtomicFiles.create(ref(branch), draft -> Files.writeString(draft, commit));
  }

  /** Makes a blob appear in a commit's folder. */
  void link(Snapshot snapshot, String file, String etag) throws IOException {
    AtomicFiles.create(
        folder(snapshot).resolve(file),
        draft -> {
          try {
            Files.createSymbolicLink(draft, Path.of("..", "..", "blobs", etag));
          } catch (FileSystemException | UnsupportedOperationException noLinksHere) {
            Files.copy(blob(snapshot, etag), draft, StandardCopyOption.REPLACE_EXISTING);
          }
        });
  }

  private Path ref(Snapshot branch) {
    return repository(branch).resolve("refs").resolve(branch.revision());
  }

  private Path repository(Snapshot snapshot) {
    return root.resolve("models--" + snapshot.id().replace("/", "--"));
  }
}
