package org.longcoref.annotate;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.longcoref.BadInputException;
import org.longcoref.input.InputFile;
import org.longcoref.input.Storage;
import org.longcoref.message.Terminal;
import org.longcoref.run.Manifest;
import org.longcoref.run.RunFiles;
import org.longcoref.run.RunFolder;
import org.longcoref.storage.Folders;
import org.longcoref.tables.Table;

/** Refuses a folder that a run would harm. */
final class Destination {
  private Destination() {}

  /** Gives the manifest of the run that is there. */
  static Optional<Manifest> check(RunFolder folder, Request request) throws IOException {
    refuseInputsIn(folder.layout(), request);
    Optional<Manifest> earlier = folder.manifest();
    if (earlier.isEmpty()) {
      refuseOthersFiles(folder.contents(), request);
    }
    return earlier;
  }

  private static void refuseInputsIn(RunFiles run, Request request) throws IOException {
    Predicate<String> isOwned = run.ownership();
    for (InputFile input : request.corpus().files()) {
      Path path = new Path(input.path());
      if (run.root().toUri().getScheme().equals(path.toUri().getScheme())
          && Objects.equals(run.root().toUri().getAuthority(), path.toUri().getAuthority())
          && isOwned.test(Folders.real(run.files(), path))) {
        throw new BadInputException(
            "The input %s lies where the run in %s is written. Name another --output."
                .formatted(Terminal.safe(Storage.display(input.path())), request.output()));
      }
    }
  }

  private static void refuseOthersFiles(List<String> contents, Request request) {
    for (Table table : Table.values()) {
      if (contents.contains(table.folderName())) {
        throw new BadInputException(
            "%s has \"%s\" but no manifest, so that may not be a run's to replace. Remove it, or name another --output."
                .formatted(request.output(), table.folderName()));
      }
    }
    if (!contents.isEmpty() && request.mode() != Request.Mode.OVERWRITE) {
      throw new BadInputException(
          "%s is not empty (it has %s). Name another --output, or add --overwrite to write beside those files, which stay."
              .formatted(request.output(), Terminal.safe(contents.get(0))));
    }
  }
}
