package org.longcoref.corpus;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.longcoref.BadInputException;
import org.longcoref.input.Storage;

/** Refuses to take the files of a {@link LakeFormat} as they lie. */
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
      LakeFormat kind = LakeFormat.at(storage, folder);
      if (kind != null) {
        throw new BadInputException(
            "%s is %s table, whose files also hold deleted and outdated rows. %s"
                .formatted(
                    Storage.display(folder.toString()),
                    kind.withArticle(),
                    kind == LakeFormat.HUDI
                        ? "Read it through Spark's catalog, with --table."
                        : "Name that folder as the only input, and choose rows with --where."));
      }
    }
  }
}
