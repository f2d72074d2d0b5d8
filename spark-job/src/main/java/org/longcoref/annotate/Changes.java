package org.longcoref.annotate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.InputOptions;
import org.longcoref.message.Terminal;
import org.longcoref.run.Manifest;
import org.longcoref.run.Version;
import org.longcoref.tables.Table;

/** Refuses to continue a run with anything that would make its tables a mixture. */
final class Changes {
  private static final int SHOWN = 5;
  private static final String OR_UPDATE = "--update to bring it up to date or ";

  private final String run;
  private final Manifest before;
  private final List<String> found = new ArrayList<>();

  Changes(String run, Manifest before) {
    this.run = run;
    this.before = before;
  }

  void refuseOtherSettings(Request request, Manifest.Model model) {
    if (!before.model().checksum().equals(model.checksum())) {
      compare("the model", describe(before.model()), describe(model));
    }
    Manifest.Settings was = before.settings();
    Manifest.Settings now = request.settings(null);
    compare("--cache", was.cache(), now.cache());
    compare("--recall", was.recall(), now.recall());
    compare("--candidates", was.candidates(), now.candidates());
    compare("--device", was.requestedDevice(), now.requestedDevice());
    compare("--precision", was.requestedPrecision(), now.requestedPrecision());
    compare("--limit", was.limit(), now.limit());
    if (!Objects.equals(was.cast(), now.cast())) {
      found.add("the --cast has changed");
    }
    compare("--no-text", !was.text(), !now.text());
    // A flag that is newer than the run had its default then.
    Map<String, String> then = InputOptions.DEFAULT.settings();
    then.putAll(was.reading());
    now.reading().forEach((flag, value) -> compare("--" + flag, then.get(flag), value));
    if (request.unitWords() != null) {
      compare("--unit-words", before.work().unitWords(), request.unitWords());
    }
    if (request.mode() == Request.Mode.UPDATE) {
      refuseIfAny("");
      return;
    }
    if (!before.complete()) {
      compare("longcoref's version", before.version(), Version.CURRENT);
      if (!before.tables().contains(Table.QUOTATIONS.folderName())) {
        found.add("it was begun by the first release, which wrote no quotations");
      }
    }
    refuseIfAny("");
    compare("--keep-column", was.keptColumns(), now.keptColumns());
    compare("--where", was.where(), now.where());
    refuseIfAny(OR_UPDATE);
  }

  /** Whether this version would write the same rows for the same documents. */
  static boolean isByThisVersion(Manifest run) {
    return run.version().equals(Version.CURRENT)
        && run.tables().contains(Table.QUOTATIONS.folderName());
  }

  /** The content decides, so a file that was only touched is no change; the listing explains. */
  void refuseOtherInputs(Manifest.Inputs now) {
    Manifest.Inputs was = before.inputs();
    if (was.digest().equals(now.digest())) {
      return;
    }
    Map<String, Manifest.File> unmatched = new LinkedHashMap<>();
    was.files().forEach(file -> unmatched.put(file.path(), file));
    for (Manifest.File file : now.files()) {
      Manifest.File old = unmatched.remove(file.path());
      if (old == null && was.fileCount() == was.files().size()) {
        found.add("the input " + file.path() + " is new");
      } else if (old != null && !old.equals(file)) {
        found.add("the input " + file.path() + " has changed");
      }
    }
    if (now.fileCount() == now.files().size()) {
      unmatched.keySet().forEach(path -> found.add("the input " + path + " is gone"));
    }
    if (found.isEmpty()) {
      compare("the number of input files", was.fileCount(), now.fileCount());
      found.add("the input's documents, their order or their names have changed");
    }
    refuseIfAny(OR_UPDATE);
  }

  private void compare(String what, @Nullable Object was, @Nullable Object now) {
    if (!Objects.equals(was, now)) {
      found.add(
          "%s was %s and is now %s"
              .formatted(what, Objects.toString(was, "unset"), Objects.toString(now, "unset")));
    }
  }

  private void refuseIfAny(String otherWayOut) {
    if (found.isEmpty()) {
      return;
    }
    throw new BadInputException(
        "%s holds another run: %s%s. Add %s--overwrite to replace it, or name another --output."
            .formatted(
                run,
                Terminal.safe(String.join("; ", found.subList(0, Math.min(SHOWN, found.size())))),
                found.size() > SHOWN ? "; and " + (found.size() - SHOWN) + " more" : "",
                otherWayOut));
  }

  private static String describe(Manifest.Model model) {
    return "%s (%.12s)".formatted(model.name(), model.checksum());
  }
}
