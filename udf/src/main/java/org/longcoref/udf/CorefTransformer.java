package org.longcoref.udf;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Device;
import org.longcoref.model.Precision;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.rewrite.RewriteOptions;

/**
 * Adds a column of entities to a DataFrame that has a column of text, and keeps the other columns.
 *
 * <pre>{@code
 * Dataset<Row> resolved =
 *     new CorefTransformer().setInputCol("body").setOutputCol("clusters").transform(reviews);
 * }</pre>
 *
 * <p>The new column is an array of structs with the columns of the {@code clusters} table, less
 * {@code doc_id}. It is null where the text is null. A text of over five million words fails the
 * job, unless there is an {@linkplain #setErrorCol error column}.
 *
 * <p>Every action on the result runs the model again, so write or cache it. A saved pipeline holds
 * the model's name or path, not its weights. The methods that return a {@link Param} are Spark ML's
 * way to name a setting; the setters explain them.
 */
public final class CorefTransformer extends Transformer implements DefaultParamsWritable {
  private static final long serialVersionUID = 1L;

  private final String uid;
  private final Param<String> inputCol;
  private final Param<String> outputCol;
  private final Param<String> quotationsCol;
  private final Param<String> speakersCol;
  private final Param<String> resolvedCol;
  private final Param<String> editsCol;
  private final Param<String> errorCol;
  private final DoubleParam minConfidence;
  private final BooleanParam keepQuotations;
  private final BooleanParam oncePerParagraph;
  private final BooleanParam nameSpeakers;
  private final Param<String> model;
  private final Param<String> cache;
  private final Param<String> cast;
  private final BooleanParam recall;
  private final DoubleParam candidates;
  private final Param<String> device;
  private final Param<String> precision;

  /** A transformer with the default model, from {@code text} to {@code clusters}. */
  public CorefTransformer() {
    this("longcoref_" + UUID.randomUUID());
  }

  /** For Spark, which copies and loads a stage by its id. */
  public CorefTransformer(String uid) {
    this.uid = uid;
    inputCol = new Param<>(uid, "inputCol", "the column of text");
    outputCol = new Param<>(uid, "outputCol", "the column of entities to add");
    quotationsCol = new Param<>(uid, "quotationsCol", "a column of quotations to add");
    speakersCol = new Param<>(uid, "speakersCol", "the column that says who speaks");
    resolvedCol = new Param<>(uid, "resolvedCol", "a column of rewritten text to add");
    editsCol =
        new Param<>(uid, "editsCol", "a column to add, of the changes that rewrite the text");
    minConfidence =
        new DoubleParam(uid, "minConfidence", "the least confidence of a link that is rewritten");
    keepQuotations =
        new BooleanParam(uid, "keepQuotations", "whether rewriting leaves quotations as spoken");
    oncePerParagraph =
        new BooleanParam(
            uid,
            "oncePerParagraph",
            "whether only an entity's first pronoun in a paragraph is rewritten");
    nameSpeakers =
        new BooleanParam(uid, "nameSpeakers", "whether I and you in a transcript are rewritten");
    errorCol =
        new Param<>(uid, "errorCol", "a column to add, which says why a text was not resolved");
    model = new Param<>(uid, "model", "a bundled model, a folder on the driver or a Hadoop URI");
    cache = new Param<>(uid, "cache", "the entity cache, such as dual:25+25");
    cast = new Param<>(uid, "cast", "a CSV file of characters and their aliases");
    recall = new BooleanParam(uid, "recall", "whether names bring evicted entities back");
    candidates = new DoubleParam(uid, "candidates", "mention candidates to keep per word");
    device = new Param<>(uid, "device", "auto, cpu or gpu");
    precision = new Param<>(uid, "precision", "auto, fp32, fp16, bf16 or int8");
    setDefault(inputCol, "text");
    setDefault(outputCol, "clusters");
    setDefault(model, ModelLocator.DEFAULT);
    setDefault(cache, CacheSpec.DEFAULT.toString());
    setDefault(candidates, 0.0);
    setDefault(minConfidence, RewriteOptions.DEFAULT.minConfidence());
    setDefault(keepQuotations, false);
    setDefault(oncePerParagraph, false);
    setDefault(nameSpeakers, false);
    setDefault(device, "auto");
    setDefault(precision, "auto");
  }

  /** For Spark, which loads a pipeline's stages through it. */
  public static MLReader<CorefTransformer> read() {
    return new DefaultParamsReader<>();
  }

  /** Loads a transformer that was saved by itself. */
  public static CorefTransformer load(String path) {
    return read().load(path);
  }

  /**
   * A string, or a list of them that is joined by blank lines; {@code a.b} is a nested field. The
   * default is {@code text}.
   */
  public CorefTransformer setInputCol(String name) {
    return with(inputCol, name);
  }

  /** A column that is not there yet. The default is {@code clusters}. */
  public CorefTransformer setOutputCol(String name) {
    return with(outputCol, name);
  }

  /** A column to add, with the columns of the {@code quotations} table less {@code doc_id}. */
  public CorefTransformer setQuotationsCol(String name) {
    return with(quotationsCol, name);
  }

  /** A string, or a list with one for each of the input's, as {@link #setInputCol} names them. */
  public CorefTransformer setSpeakersCol(String name) {
    return with(speakersCol, name);
  }

  /** A string column to add: the text, with names in place of pronouns. */
  public CorefTransformer setResolvedCol(String name) {
    return with(resolvedCol, name);
  }

  /** A column to add, with the changes that {@code export --to edits} gives. */
  public CorefTransformer setEditsCol(String name) {
    return with(editsCol, name);
  }

  /** As {@code export --min-confidence}. */
  public CorefTransformer setMinConfidence(double least) {
    return with(minConfidence, least);
  }

  /** As {@code export --keep-quotations}. */
  public CorefTransformer setKeepQuotations(boolean on) {
    return with(keepQuotations, on);
  }

  /** As {@code export --once-per-paragraph}. */
  public CorefTransformer setOncePerParagraph(boolean on) {
    return with(oncePerParagraph, on);
  }

  /** As {@code export --name-speakers}. */
  public CorefTransformer setNameSpeakers(boolean on) {
    return with(nameSpeakers, on);
  }

  /**
   * A string column to add. With it, a text past the limit gets a message there, and null entities.
   */
  public CorefTransformer setErrorCol(String name) {
    return with(errorCol, name);
  }

  /** A bundled model's name, a folder on the driver, or a Hadoop URI. */
  public CorefTransformer setModel(String location) {
    return with(model, location);
  }

  /** As {@code --cache} spells it, such as {@code dual:25+25}. */
  public CorefTransformer setCache(String spelling) {
    return with(cache, spelling);
  }

  /**
   * A path or URI, as for {@code --cast}. A text has no id here, so the rows may name one {@code
   * doc_id} at most, and hold for every text.
   */
  public CorefTransformer setCast(String location) {
    return with(cast, location);
  }

  /** Whether names bring evicted entities back and constrain links. By default the model says. */
  public CorefTransformer setRecall(boolean on) {
    return with(recall, on);
  }

  /**
   * How many mention candidates to keep per word. The default, 0, keeps those that score above 0.
   */
  public CorefTransformer setCandidates(double perWord) {
    return with(candidates, perWord);
  }

  /**
   * {@code auto}, the default, {@code cpu} or {@code gpu}. A GPU is the one that Spark assigned.
   */
  public CorefTransformer setDevice(String name) {
    return with(device, name);
  }

  /** {@code auto}, the default, {@code fp32}, {@code fp16}, {@code bf16} or {@code int8}. */
  public CorefTransformer setPrecision(String name) {
    return with(precision, name);
  }

  /**
   * Readies the model on the driver; the executors load it when an action runs.
   *
   * @throws BadInputException if a column, the model or a setting is wrong
   */
  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    StructType schema = transformSchema(dataset.schema());
    SparkContext context = dataset.sparkSession().sparkContext();
    ModelFiles files =
        HadoopModels.locate(
            getOrDefault(model),
            context::hadoopConfiguration,
            new PrintWriter(System.err, true, StandardCharsets.UTF_8));
    ResolveOptions options =
        CorefModel.options(
            files,
            CacheSpec.parse(getOrDefault(cache)),
            isSet(recall) ? (Boolean) getOrDefault(recall) : null,
            candidatesPerWord(),
            isSet(cast)
                ? HadoopCasts.read(getOrDefault(cast), context.hadoopConfiguration()).forAnyText()
                : Cast.NONE);
    Annotator annotator =
        new Annotator(
            ShippedModel.ship(context, files),
            options,
            choice(device, Device.values()),
            choice(precision, Precision.values()),
            0);
    return dataset
        .toDF()
        .mapPartitions(
            new RowAnnotation(
                annotator,
                textIn(dataset.schema()),
                speakersIn(dataset.schema()),
                rewriting(),
                List.copyOf(added().keySet())),
            Encoders.row(schema));
  }

  /** Checks the settings too, so that a pipeline fails before its first stage runs. */
  @Override
  public StructType transformSchema(StructType schema) {
    CacheSpec.parse(getOrDefault(cache));
    candidatesPerWord();
    choice(device, Device.values());
    choice(precision, Precision.values());
    rewriting();
    textIn(schema);
    speakersIn(schema);
    StructType longer = schema;
    for (Map.Entry<Added, Param<String>> column : added().entrySet()) {
      String name = getOrDefault(column.getValue());
      if (Arrays.stream(longer.fieldNames()).anyMatch(name::equalsIgnoreCase)) {
        throw new BadInputException(
            "The DataFrame already has a column \"%s\". Name another with set%s."
                .formatted(name, StringUtils.capitalize(column.getValue().name())));
      }
      longer = longer.add(name, column.getKey().type());
    }
    return longer;
  }

  private TextField textIn(StructType schema) {
    return TextField.of(schema, getOrDefault(inputCol), "setInputCol");
  }

  private @Nullable TextField speakersIn(StructType schema) {
    return isSet(speakersCol)
        ? TextField.of(schema, getOrDefault(speakersCol), "setSpeakersCol")
        : null;
  }

  private Map<Added, Param<String>> added() {
    Map<Added, Param<String>> columns =
        new EnumMap<>(
            Map.of(
                Added.CLUSTERS,
                outputCol,
                Added.QUOTATIONS,
                quotationsCol,
                Added.RESOLVED,
                resolvedCol,
                Added.EDITS,
                editsCol,
                Added.ERROR,
                errorCol));
    columns.values().removeIf(column -> !isDefined(column));
    return columns;
  }

  private RewriteOptions rewriting() {
    return new RewriteOptions(
        (Double) getOrDefault(minConfidence),
        (Boolean) getOrDefault(keepQuotations),
        (Boolean) getOrDefault(oncePerParagraph),
        (Boolean) getOrDefault(nameSpeakers));
  }

  @Override
  public CorefTransformer copy(ParamMap extra) {
    return defaultCopy(extra);
  }

  @Override
  public String uid() {
    return uid;
  }

  public Param<String> inputCol() {
    return inputCol;
  }

  public Param<String> outputCol() {
    return outputCol;
  }

  public Param<String> quotationsCol() {
    return quotationsCol;
  }

  public Param<String> speakersCol() {
    return speakersCol;
  }

  public Param<String> resolvedCol() {
    return resolvedCol;
  }

  public Param<String> editsCol() {
    return editsCol;
  }

  public DoubleParam minConfidence() {
    return minConfidence;
  }

  public BooleanParam keepQuotations() {
    return keepQuotations;
  }

  public BooleanParam oncePerParagraph() {
    return oncePerParagraph;
  }

  public BooleanParam nameSpeakers() {
    return nameSpeakers;
  }

  public Param<String> errorCol() {
    return errorCol;
  }

  public Param<String> model() {
    return model;
  }

  public Param<String> cache() {
    return cache;
  }

  public Param<String> cast() {
    return cast;
  }

  public BooleanParam recall() {
    return recall;
  }

  public DoubleParam candidates() {
    return candidates;
  }

  public Param<String> device() {
    return device;
  }

  public Param<String> precision() {
    return precision;
  }

  private <T> CorefTransformer with(Param<T> setting, T value) {
    set(setting, value);
    return this;
  }

  private double candidatesPerWord() {
    double perWord = (Double) getOrDefault(candidates);
    if (!(perWord >= 0 && perWord <= 1)) {
      throw new BadInputException(
          "candidates is %s. Give a number from 0 to 1, such as 0.4.".formatted(perWord));
    }
    return perWord;
  }

  private <E extends Enum<E>> E choice(Param<String> setting, E[] choices) {
    String given = getOrDefault(setting);
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equals(given.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s is \"%s\". Give %s.".formatted(setting.name(), given, setting.doc())));
  }
}
