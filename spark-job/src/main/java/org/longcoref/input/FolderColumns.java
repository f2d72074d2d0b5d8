package org.longcoref.input;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;

/** Folders such as day=2026-01-05, by which Hive and Spark partition a table. */
public final class FolderColumns {
  private static final Pattern COLUMN = Pattern.compile("([^=]+)=(.*)");

  private FolderColumns() {}

  public static boolean isOne(Path folder) {
    return COLUMN.matcher(folder.getName()).matches();
  }

  /** Those above a file. Of two with one name, the nearer counts. */
  public static ObjectNode of(String file) {
    ObjectNode columns = JsonNodeFactory.instance.objectNode();
    for (String folder : List.of(file.substring(0, file.lastIndexOf('/') + 1).split("/", -1))) {
      Matcher column = COLUMN.matcher(folder);
      if (column.matches()) {
        String value = ExternalCatalogUtils.unescapePathName(column.group(2));
        columns.put(
            ExternalCatalogUtils.unescapePathName(column.group(1)),
            value.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME()) ? null : value);
      }
    }
    return columns;
  }
}
