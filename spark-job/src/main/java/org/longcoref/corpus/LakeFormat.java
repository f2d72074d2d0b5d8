package org.longcoref.corpus;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A kind of table whose log says which of its files count: the rest hold deleted and outdated rows.
 */
public enum LakeFormat {
  DELTA("a Delta"),
  ICEBERG("an Iceberg"),
  HUDI("a Hudi");

  static final String ICEBERG_METADATA = ".metadata.json";

  private final String withArticle;

  LakeFormat(String withArticle) {
    this.withArticle = withArticle;
  }

  /** Null if no table has its root there. */
  static @Nullable LakeFormat at(FileSystem storage, Path folder) {
    try {
      if (storage.exists(new Path(folder, "_delta_log"))) {
        return DELTA;
      }
      if (storage.exists(new Path(folder, ".hoodie"))) {
        return HUDI;
      }
      return storage.listStatus(
                      new Path(folder, "metadata"),
                      file -> file.getName().contains(ICEBERG_METADATA))
                  .length
              > 0
          ? ICEBERG
          : null;
    } catch (IOException absentOrClosedToThisUser) {
      return null;
    }
  }

  /** As Spark's readers and scripts/fetch-connector know it. */
  public String shortName() {
    return name().toLowerCase(Locale.ROOT);
  }

  String withArticle() {
    return withArticle;
  }
}
