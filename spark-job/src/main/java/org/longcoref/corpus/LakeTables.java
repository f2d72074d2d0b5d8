package org.longcoref.corpus;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;

/**
 * Refuses the files of a table whose log says which of them count: the rest hold deleted and
 * outdated rows.
 */
final class LakeTables {
  private static final Pattern DATA_FILE = Pattern.compile("(?i)\\.(parquet|orc|avro)$");

  private final Set<Path> checked = new HashSet<>();

  void refuseIfPartOfOne(FileSystem storage, Path file) {
    if (!DATA_FILE.matcher(file.getName()).find()) {
      return;
    }
    for (Path folder = file.getParent();
        folder != null && checked.add(folder);
        folder = folder.getParent()) {
      String kind = kindOf(storage, folder);
      if (kind != null) {
        throw new BadInputException(
            "%s is %s table, whose files also hold deleted and outdated rows. Write its current rows to a folder of plain Parquet, and name that."
                .formatted(Storage.display(folder.toString()), kind));
      }
    }
  }

  private static @Nullable String kindOf(FileSystem storage, Path folder) {
    try {
      if (storage.exists(new Path(folder, "_delta_log"))) {
        return "a Delta";
      }
      if (storage.exists(new Path(folder, ".hoodie"))) {
        return "a Hudi";
      }
      return storage.listStatus(
                      new Path(folder, "metadata"),
                      file -> file.getName().contains(".metadata.json"))
                  .length
              > 0
          ? "an Iceberg"
          : null;
    } catch (IOException absentOrClosedToThisUser) {
      return null;
    }
  }
}
