package org.longcoref.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.input.InputFile;
import org.longcoref.input.InputOptions;
import org.longcoref.input.Rejection;
import org.longcoref.input.rows.Fields;
import org.longcoref.input.rows.TableRow;
import org.longcoref.run.Version;

/**
 * A table's rows as documents. Rows have no lasting place, so their content stands for one:
 * compacting a table changes nothing.
 */
final class TableCorpus implements Corpus {
  private final Version version;
  private final InputOptions options;
  private final Dataset<Row> rows;

  TableCorpus(SparkTable table, InputOptions options) {
    if (options.turns()) {
      throw new BadInputException(
          "--turns needs rows in order, and a table has none. Gather each dialogue's turns into a list column.");
    }
    this.version = table.version();
    this.options = options;
    Fields fields = fieldsOf(options);
    List<String> names = namesIn(table.rows().schema(), "").toList();
    try {
      fields.require(names);
    } catch (Rejection e) {
      throw new BadInputException(e.about(version.name()), e);
    }
    Column[] read =
        Stream.of(table.rows().schema().fields())
            .filter(field -> fields.needs(field.name()))
            .map(TableCorpus::readable)
            .toArray(Column[]::new);
    this.rows =
        (options.where() == null
                ? table.rows()
                : new Condition(options.where()).filter(table.rows()))
            .select(to_json(struct(read), Map.of("ignoreNullFields", "false", "timeZone", "UTC")));
  }

  @Override
  public JavaRDD<InputRecord> records(SparkSession spark) {
    InputOptions settings = options;
    String name = version.name();
    return rows.toJavaRDD().map(row -> recordOf(row.getString(0), fieldsOf(settings), name));
  }

  @Override
  public List<InputFile> files() {
    return List.of();
  }

  @Override
  public List<Skipped> skipped() {
    return List.of();
  }

  @Override
  public String commonFolder() {
    return version.name() + ":";
  }

  @Override
  public @Nullable String fingerprint() {
    return null;
  }

  @Override
  public Version version() {
    return version;
  }

  private static InputRecord recordOf(String json, Fields fields, String table) {
    JsonNode values = KeptColumns.tree(json);
    String place =
        HexFormat.of()
            .toHexDigits(
                hash(
                    fields.id(values)
                        + "\n"
                        + fields.text(values)
                        + "\n"
                        + fields.speakers(values)
                        + "\n"
                        + values.path("sentences")));
    TableRow row =
        json.length() > Rejection.MAX_BYTES
            ? new TableRow(place, values, Rejection.tooLarge())
            : new TableRow(place, values, null);
    return RowDocuments.read(row, fields, place, row.in(table))
        .at(hash(json) >>> 1, new InputRecord.Origin(0, null));
  }

  private static long hash(String text) {
    return MurmurHash3.hash128x64(text.getBytes(UTF_8))[0];
  }

  private static Fields fieldsOf(InputOptions options) {
    return new Fields(options, options.keptColumns(), MissingNode.getInstance());
  }

  /** JSON would spell bytes in Base64. */
  private static Column readable(StructField field) {
    Column column = col("`" + field.name().replace("`", "``") + "`");
    return (field.dataType().equals(DataTypes.BinaryType) ? column.cast("string") : column)
        .as(field.name());
  }

  private static Stream<String> namesIn(DataType type, String path) {
    if (type instanceof ArrayType list) {
      return namesIn(list.elementType(), path);
    }
    return type instanceof StructType struct
        ? Stream.of(struct.fields())
            .flatMap(
                field ->
                    namesIn(field.dataType(), (path.isEmpty() ? "" : path + ".") + field.name()))
        : Stream.of(path);
  }
}
