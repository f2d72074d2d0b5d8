package org.longcoref.corpus;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.from_json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnresolvedNamedLambdaVariable;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.types.StructType;
import org.longcoref.BadInputException;
import org.longcoref.input.FolderColumns;
import org.longcoref.input.InputFile;
import org.longcoref.input.InputOptions;
import org.longcoref.input.rows.Fields;
import org.longcoref.input.rows.Json;
import org.longcoref.udf.ScalaSeqs;
import scala.Tuple2;

/**
 * The condition of --where. Spark evaluates it: on files' folders first, and then on their rows.
 */
final class Condition {
  private static final String KEY = "_longcoref_key";
  private static final String RECORD = "_longcoref_record";
  private static final String COLUMNS = "_longcoref_columns";
  private static final StructType KEYED =
      StructType.fromDDL(
          KEY + " ARRAY<LONG>, " + RECORD + " ARRAY<STRING>, " + COLUMNS + " STRING");

  /** With no leading zero, which would make it a code. */
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,17})(\\.\\d{1,17})?");

  private final String sql;
  private final Expression parsed;

  Condition(String sql) {
    this.sql = sql;
    this.parsed = explained(sql, () -> new CatalystSqlParser().parseExpression(sql));
  }

  /** What a reader must take from each row, beside its document. */
  static List<String> carriedColumns(InputOptions options) {
    return Stream.concat(
            options.keptColumns().stream(),
            options.where() == null
                ? Stream.empty()
                : columnsOf(new Condition(options.where()).parsed))
        .distinct()
        .toList();
  }

  /** Leaves out the files whose folders alone fail a part of the condition. */
  List<InputFile> prune(List<InputFile> files, SparkSession spark) {
    Map<List<String>, Set<String>> foldersByParts = new HashMap<>();
    for (ObjectNode folders :
        files.stream().map(file -> FolderColumns.of(file.path())).distinct().toList()) {
      List<String> decided =
          partsOf(parsed)
              .filter(part -> isDecidedBy(part, folders))
              .map(part -> "(" + part.sql() + ")")
              .toList();
      if (!decided.isEmpty()) {
        foldersByParts.computeIfAbsent(decided, unseen -> new HashSet<>()).add(folders.toString());
      }
    }
    Set<String> failed = new HashSet<>();
    foldersByParts.forEach(
        (parts, folders) -> {
          List<Row> rows =
              folders.stream()
                  .map(
                      json ->
                          RowFactory.create(
                              null,
                              new String[] {json},
                              typed(namedAsTyped(KeptColumns.tree(json)))))
                  .toList();
          failed.addAll(folders);
          meeting(spark.createDataFrame(rows, KEYED), String.join(" AND ", parts))
              .collectAsList()
              .forEach(row -> failed.remove(row.<String>getList(1).get(0)));
        });
    return files.stream()
        .filter(file -> !failed.contains(FolderColumns.of(file.path()).toString()))
        .toList();
  }

  /** Whether {@link #prune} has left nothing to decide. */
  boolean isDecidedByFolders(List<InputFile> files) {
    return files.stream()
        .map(file -> FolderColumns.of(file.path()))
        .distinct()
        .allMatch(folders -> partsOf(parsed).allMatch(part -> isDecidedBy(part, folders)));
  }

  /** A row that cannot be read cannot be judged, and stays to be reported. */
  JavaRDD<InputRecord> filter(JavaRDD<InputRecord> records, SparkSession spark) {
    JavaRDD<Row> rows =
        records.map(
            record -> {
              Tuple2<long[], String[]> packed = Packed.of(record);
              return RowFactory.create(
                  packed._1(),
                  packed._2(),
                  record.columns() == null ? null : typed(KeptColumns.tree(record.columns())));
            });
    return meeting(spark.createDataFrame(rows, KEYED), sql)
        .toJavaRDD()
        .map(
            row ->
                Packed.open(
                    new Tuple2<>(
                        row.<Long>getList(0).stream().mapToLong(Long::longValue).toArray(),
                        row.<String>getList(1).toArray(String[]::new))));
  }

  Dataset<Row> filter(Dataset<Row> table) {
    return explained(sql, () -> table.where(sql));
  }

  /** Files declare no common types, so Spark infers them as it does for JSON. */
  private Dataset<Row> meeting(Dataset<Row> keyed, String condition) {
    Dataset<String> json = keyed.select(COLUMNS).na().drop().as(Encoders.STRING());
    StructType schema = keyed.sparkSession().read().json(json).schema();
    if (schema.isEmpty() && json.isEmpty()) {
      return keyed;
    }
    Dataset<Row> columns =
        keyed
            .withColumn("row", from_json(col(COLUMNS), schema))
            .select(KEY, RECORD, COLUMNS, "row.*");
    return explained(
        sql, () -> columns.where(col(COLUMNS).isNull().or(expr(condition))).select(KEY, RECORD));
  }

  /** The columns under the condition's own spelling of their names. */
  private ObjectNode namedAsTyped(ObjectNode folders) {
    ObjectNode named = Json.MAPPER.createObjectNode();
    columnsOf(parsed)
        .filter(name -> !Fields.child(folders, name).isMissingNode())
        .forEach(name -> named.set(name, Fields.child(folders, name)));
    return named;
  }

  /** CSV and folders have only text, and Spark would cut '3.5' to 3 to compare it with 3. */
  private static String typed(ObjectNode columns) {
    ObjectNode typed = Json.MAPPER.createObjectNode();
    for (Map.Entry<String, JsonNode> column : columns.properties()) {
      String name = column.getKey().toLowerCase(Locale.ROOT);
      JsonNode value = column.getValue();
      if (value.isTextual() && NUMBER.matcher(value.textValue()).matches()) {
        typed.put(name, new BigDecimal(value.textValue()));
      } else {
        typed.set(name, value.isTextual() && value.textValue().isEmpty() ? null : value);
      }
    }
    return typed.toString();
  }

  private static boolean isDecidedBy(Expression part, ObjectNode folders) {
    List<String> columns =
        columnsOf(part).filter(name -> !name.matches("(?i)current_(date|timestamp)")).toList();
    return !columns.isEmpty()
        && columns.stream().noneMatch(name -> Fields.child(folders, name).isMissingNode());
  }

  private static Stream<Expression> partsOf(Expression condition) {
    return condition instanceof And both
        ? Stream.concat(partsOf(both.left()), partsOf(both.right()))
        : Stream.of(condition);
  }

  private static Stream<String> columnsOf(Expression expression) {
    if (expression instanceof UnresolvedAttribute
        || expression instanceof UnresolvedNamedLambdaVariable) {
      return ScalaSeqs.<String>from(expression, "nameParts").stream().limit(1);
    }
    return ScalaSeqs.<Expression>from(expression, "children").stream()
        .flatMap(Condition::columnsOf);
  }

  private static <T> T explained(String sql, Callable<T> step) {
    try {
      return step.call();
    } catch (AnalysisException e) {
      String column = e.getMessageParameters().get("objectName");
      throw new BadInputException(
          "--where \"%s\" %s"
              .formatted(
                  sql,
                  column != null
                      ? "names "
                          + column
                          + ", which is no column of the input. Put text in single quotes."
                      : "is not a condition that Spark SQL can evaluate: "
                          + e.getSimpleMessage().strip().lines().findFirst().orElse("")),
          e);
    } catch (Exception e) {
      return ExceptionUtils.rethrow(e);
    }
  }
}
