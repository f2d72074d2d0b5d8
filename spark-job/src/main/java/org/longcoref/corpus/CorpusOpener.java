package org.longcoref.corpus;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.InputOptions;
import org.longcoref.storage.Folders;

/** Tells files from tables, and opens either. */
public final class CorpusOpener {
  /** Spark, which only a table or a condition needs this early. */
  public interface Sessions {
    /** With the connector for a table that is named by its path. */
    SparkSession session(@Nullable LakeFormat connector);
  }

  private final InputOptions options;
  private final Configuration hadoop;
  private final Sessions spark;
  private Listing.Emptiness emptiness = Listing.Emptiness.REFUSED;

  public CorpusOpener(InputOptions options, Configuration hadoop, Sessions spark) {
    this.options = options;
    this.hadoop = hadoop;
    this.spark = spark;
  }

  public void allowEmpty() {
    emptiness = Listing.Emptiness.ALLOWED;
  }

  public Corpus inCatalog(String name) {
    return new TableCorpus(SparkTable.inCatalog(spark.session(null), name), options);
  }

  /**
   * Files, folders and globs, or the path of one table.
   *
   * @param output left out, should it lie inside an input
   * @throws BadInputException if an input gives no files, or a column is not there
   */
  public Corpus open(List<String> inputs, Path output) {
    Condition condition = options.where() == null ? null : new Condition(options.where());
    Corpus table = inputs.size() == 1 ? tableAt(inputs.get(0), output) : null;
    if (table != null) {
      return table;
    }
    Listing listing = new Listing(hadoop, output, emptiness);
    inputs.forEach(listing::add);
    return FileCorpus.of(
        listing,
        condition == null ? listing.files() : condition.prune(listing.files(), spark.session(null)),
        options,
        hadoop);
  }

  private @Nullable Corpus tableAt(String input, Path output) {
    try {
      Path path = Listing.pathOf(input);
      FileSystem storage = Folders.fileSystem(path, hadoop);
      LakeFormat format =
          input.endsWith(LakeFormat.ICEBERG_METADATA)
                  && options.format() == null
                  && path.getParent().getName().equals("metadata")
              ? LakeFormat.ICEBERG
              : LakeFormat.at(storage, path);
      if (format == null || format == LakeFormat.HUDI) {
        return null;
      }
      String root = Folders.real(storage, path);
      if ((Folders.real(Folders.fileSystem(output, hadoop), output) + "/").startsWith(root + "/")) {
        throw new BadInputException(
            "The output lies inside the table "
                + input
                + ", whose upkeep would delete it. Name another --output.");
      }
      return new TableCorpus(SparkTable.atPath(spark.session(format), format, root), options);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          input.isEmpty()
              ? "An input is an empty string. Give a file, a folder or a glob."
              : input + " cannot be listed: " + e.getMessage(),
          e);
    }
  }
}
