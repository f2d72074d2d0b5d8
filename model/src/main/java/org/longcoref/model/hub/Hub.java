package org.longcoref.model.hub;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.message.Secrets;

/** A client of the Hugging Face hub. What is in the cache is served without contacting anything. */
public final class Hub {
  // A file lock belongs to the whole process, so threads must take turns by other means.
  private static final Object DOWNLOADING = new Object();

  private final HubSettings settings;

  private final HubHttp http;
  private final Checksums checksums;
  private final Retries retries;
  private final PrintWriter messages;

  /** Takes HF_HOME, HF_TOKEN and the rest from {@code environment}. */
  public Hub(Map<String, String> environment, PrintWriter messages) {
    this(environment, messages, Duration.ofSeconds(1));
  }

  Hub(Map<String, String> environment, PrintWriter messages, Duration firstPause) {
    this.settings = new HubSettings(environment);

    this.http = new HubHttp(settings);
    this.checksums = new Checksums(settings.ownCache().resolve("checksums"));
    this.retries = new Retries(firstPause, messages);
    this.messages = messages;
  }

  public Checksums checksums() {
    return checksums;
  }

  /** The folder for what longcoref keeps beside the hub's cache. */
  public Path ownCache() {
    return settings.ownCache();
  }

  /** Where the files of a commit lie, once they have been fetched. */
  public Path folder(Snapshot commit) {
    return cacheFor(commit).folder(commit);
  }

  /** Turns a branch or tag into the commit that the cache knows for it, or else the hub. */
  public Snapshot pin(Snapshot snapshot, String anyFile) {
    if (Snapshot.isCommit(snapshot.revision())) {
      return snapshot;
    }
    HubCache cache = cacheFor(snapshot);
    Optional<String> known = cache.commitOf(snapshot);
    if (known.isPresent()) {
      return new Snapshot(snapshot.id(), known.get());
    }
    try {
      String commit = describe(snapshot, anyFile).commit();
      cache.rememberCommit(snapshot, commit);
      return new Snapshot(snapshot.id(), commit);
    } catch (IOException e) {
      throw explained(snapshot, anyFile, e);
    }
  }

  /** Fetches the files that are absent or damaged, given each one's SHA-256; gives their folder. */
  public Path fetch(Snapshot commit, Map<String, String> sha256ByFile) {
    for (Map.Entry<String, String> file : new TreeMap<>(sha256ByFile).entrySet()) {
      Path path = pathOf(commit, file.getKey());
      if (!checksums.matches(path, file.getValue())) {
        if (Files.exists(path)) {
          messages.println(path + " does not have the checksum that the model names.");
        }
        try {
          download(commit, file.getKey(), file.getValue());
        } catch (IOException e) {
          throw explained(commit, file.getKey(), e);
        }
      }
    }
    return folder(commit);
  }

  /** Fetches the first of these files that the cache has, or else the first that the hub has. */
  public Path fetchAny(Snapshot commit, String... files) {
    for (String file : files) {
      if (isIntact(pathOf(commit, file))) {
        return pathOf(commit, file);
      }
    }
    for (int choice = 0; ; choice++) {
      try {
        download(commit, files[choice], null);
        return pathOf(commit, files[choice]);
      } catch (IOException e) {
        boolean absent = e instanceof HubHttp.Refusal refusal && refusal.status == 404;
        if (!absent || choice == files.length - 1) {
          throw explained(commit, absent ? String.join(" or ", files) : files[choice], e);
        }
      }
    }
  }

  /** A cluster's containers often have no home folder to write in. */
  private HubCache cacheFor(Snapshot snapshot) {
    HubCache standard = new HubCache(settings.hubCache());
    return settings.namesHubCache() || standard.canHold(snapshot) ? standard : HubCache.temporary();
  }

  /** A large file's blob is named by its SHA-256, so damage to it shows. */
  private boolean isIntact(Path file) {
    try {
      String blob = file.toRealPath().getFileName().toString();
      return !isSha256(blob) || checksums.matches(file, blob);
    } catch (IOException absent) {
      return false;
    }
  }

  private Path pathOf(Snapshot commit, String file) {
    if (!Snapshot.isCommit(commit.revision()) || !Snapshot.isFileName(file)) {
      throw new BadInputException(
          "\""
              + file
              + "\" of "
              + commit
              + " is not a plain file name at a full commit hash. Correct \"base\" in the model's config.json.");
    }
    return folder(commit).resolve(file);
  }

  private HubHttp.Listing describe(Snapshot snapshot, String file) throws IOException {
    if (settings.offline()) {
      throw new BadInputException(
          file
              + " of "
              + snapshot
              + " is not in "
              + settings.hubCache()
              + " and HF_HUB_OFFLINE is set. "
              + wayOut(snapshot));
    }
    return retries.run(file, () -> 0, () -> http.describe(snapshot, file));
  }

  private void download(Snapshot commit, String file, @Nullable String pinned) throws IOException {
    HubHttp.Listing listing = describe(commit, file);
    String etag = listing.etag();
    if (pinned != null && isSha256(etag) && !etag.equalsIgnoreCase(pinned)) {
      throw new BadInputException(
          file
              + " of "
              + commit
              + " has SHA-256 "
              + etag
              + " on the hub, but the model was made with "
              + pinned
              + ". Check HF_ENDPOINT and \"base\" in the model's config.json.");
    }
    String sha256 = isSha256(etag) ? etag : pinned;
    HubCache cache = cacheFor(commit);
    Path blob = cache.blob(commit, etag);
    Files.createDirectories(blob.getParent());
    synchronized (DOWNLOADING) {
      try (FileChannel lock = cache.openLock(commit, etag)) {
        if (lock.tryLock() == null) {
          messages.println("Waiting for another process that is downloading " + file + ".");
          lock.lock();
        }
        if (!(sha256 == null ? Files.isRegularFile(blob) : checksums.matches(blob, sha256))) {
          String size =
              listing.size() < 1_000_000 ? "" : " (" + listing.size() / 1_000_000 + " MB)";
          messages.println(
              "Downloading " + file + size + " of " + commit.id() + " to " + cache.root());
          Download download =
              new Download(commit, file, listing.size(), sha256, cache.partialBlob(commit, etag));
          String actual =
              retries.run(file, download::bytesSoFar, () -> download.complete(http, messages));
          Files.move(download.partial(), blob, StandardCopyOption.ATOMIC_MOVE);
          checksums.note(blob, actual);
        }
        cache.link(commit, file, etag);
      }
    }
  }

  private static boolean isSha256(String etag) {
    return etag.matches("[0-9a-f]{64}");
  }

  private RuntimeException explained(Snapshot snapshot, String file, IOException failure) {
    String hub = settings.endpoint().toString();
    int status = failure instanceof HubHttp.Refusal refusal ? refusal.status : 0;
    String message;
    if (failure instanceof FileSystemException) {
      message =
          "The hub cache "
              + cacheFor(snapshot).root()
              + " cannot be written ("
              + failure.getMessage()
              + "). Set HF_HOME to a folder that can.";
    } else if (status == 401 || status == 403) {
      message =
          hub
              + " refuses "
              + snapshot.id()
              + " (HTTP status "
              + status
              + "). Check the id, and set HF_TOKEN if it is private or gated.";
    } else if (status == 404) {
      message = hub + " has no " + file + " in " + snapshot + ". Check the id and the revision.";
    } else {
      String cause =
          failure instanceof UnknownHostException
              ? "no host " + failure.getMessage() + " is known"
              : failure.getMessage();
      message =
          file
              + " of "
              + snapshot.id()
              + " could not be downloaded from "
              + hub
              + " ("
              + cause
              + "). "
              + wayOut(snapshot);
      // The call was right, and may work another time.
      return new UncheckedIOException(new IOException(Secrets.hide(message), failure));
    }
    return new BadInputException(Secrets.hide(message), failure);
  }

  private String wayOut(Snapshot snapshot) {
    return "Run `longcoref model fetch --encoder "
        + snapshot
        + "` with the network; if that is on another machine, copy its hub cache to "
        + settings.hubCache()
        + ".";
  }
}
