package org.longcoref.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.cast.CastFile;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.rewrite.Edit;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.rewrite.Rewriter;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;
import org.longcoref.text.Turn;

/**
 * Finds who is who in a string, with no Spark.
 *
 * <pre>{@code
 * try (Longcoref coref = Longcoref.load()) {
 *   for (Longcoref.Entity entity : coref.resolve("Nora left. She was late.")) {
 *     System.out.println(entity.name() + ": " + entity.mentions());
 *   }
 * }
 * }</pre>
 *
 * <p>Loading takes seconds, so keep one; any number of threads may share it. Close it once they are
 * done, to free its memory, which lies outside the Java heap.
 */
public final class Longcoref implements AutoCloseable {
  /**
   * Someone or something that a text mentions.
   *
   * @param name null if the text has only pronouns for it
   * @param type null if the model has no types
   * @param gender he, she, they, it or null
   */
  public record Entity(
      @Nullable String name,
      @Nullable String type,
      List<Mention> mentions,
      List<String> aliases,
      @Nullable String gender,
      boolean isNarrator) {}

  /**
   * A phrase that refers to an entity. Its offsets are those of {@link String#substring}.
   *
   * @param confidence the chance that it means whom the entity's name does
   */
  public record Mention(String text, int begin, int end, float confidence) {}

  /** A text with names in place of pronouns, and the changes that made it. */
  public record Rewritten(String text, List<Edit> edits) {}

  /**
   * A stretch of speech, with its marks. Its offsets are a mention's.
   *
   * @param speech a number that the parts of one speech share
   * @param speaker null if unknown, and likewise the addressee
   * @param confidence the chance that the likeliest speaker is right
   */
  public record Quotation(
      String text,
      int begin,
      int end,
      int speech,
      @Nullable Entity speaker,
      @Nullable Entity addressee,
      float confidence) {}

  /**
   * All that is found in a text, in order.
   *
   * @param unmatched the names of a cast's rows that match nothing in it
   */
  public record Analysis(
      List<Entity> entities, List<Quotation> quotations, List<String> unmatched) {}

  private final CorefModel model;
  private final ResolveOptions options;
  private volatile boolean closed;

  private Longcoref(CorefModel model, ResolveOptions options) {
    this.model = model;
    this.options = options;
  }

  /** Loads the default model. The first call on a machine downloads its encoder. */
  public static Longcoref load() {
    return load(ModelLocator.DEFAULT);
  }

  /**
   * Loads a model onto the best hardware here, with the default cache.
   *
   * @param model a bundled model's name, or a local folder
   * @throws BadInputException if there is no such model
   */
  public static Longcoref load(String model) {
    return load(model, CacheSpec.DEFAULT.toString(), Device.AUTO, Precision.AUTO);
  }

  /**
   * Loads a model with the choices of the command line's {@code --cache}, {@code --device} and
   * {@code --precision}.
   *
   * @param cache such as {@code "dual:25+25"} or {@code "unbounded"}
   * @throws BadInputException if there is no such model, cache or device
   */
  public static Longcoref load(String model, String cache, Device device, Precision precision) {
    Objects.requireNonNull(model, "model is null");
    Objects.requireNonNull(device, "device is null");
    Objects.requireNonNull(precision, "precision is null");
    CacheSpec spec = CacheSpec.parse(Objects.requireNonNull(cache, "cache is null"));
    ModelFiles files =
        ModelLocator.locate(model, new PrintWriter(System.err, true, StandardCharsets.UTF_8));
    int cores = Runtime.getRuntime().availableProcessors();
    Hardware hardware = Hardware.choose(new HardwareRequest(device, 0, precision, cores));
    ResolveOptions options = CorefModel.options(files, spec, null, 0, Cast.NONE);
    return new Longcoref(CorefModel.load(files, hardware), options);
  }

  /**
   * A text's entities, in order of first mention.
   *
   * @throws BadInputException if the text has over five million words
   */
  public List<Entity> resolve(String text) {
    return analyze(text).entities();
  }

  /** Each text's entities. Short texts go faster together, since they share batches. */
  public List<List<Entity>> resolveAll(List<String> texts) {
    return analyzeAll(texts).stream().map(Analysis::entities).toList();
  }

  /** As {@link #resolve}, and also who says what. */
  public Analysis analyze(String text) {
    return analyzeAll(List.of(Objects.requireNonNull(text, "text is null"))).get(0);
  }

  /** As {@link #resolveAll}, and also who says what. */
  public List<Analysis> analyzeAll(List<String> texts) {
    return analyzeAll(split(texts), options);
  }

  /**
   * As {@link #analyze(String)}, for a text whose speakers are known.
   *
   * @param turns in order of their offsets
   */
  public Analysis analyze(String text, List<Turn> turns) {
    return analyzeAll(List.of(split(text, turns)), options).get(0);
  }

  /** Puts names in place of the pronouns that surely mean them. */
  public Rewritten rewrite(String text) {
    return rewrite(text, RewriteOptions.DEFAULT);
  }

  /** As {@link #rewrite(String)}, with the choices of {@code export --to resolved}. */
  public Rewritten rewrite(String text, RewriteOptions how) {
    return rewrite(split(List.of(Objects.requireNonNull(text, "text is null"))).get(0), how);
  }

  /** As {@link #rewrite(String, RewriteOptions)}, for a text whose speakers are known. */
  public Rewritten rewrite(String text, List<Turn> turns, RewriteOptions how) {
    return rewrite(split(text, turns), how);
  }

  private Rewritten rewrite(Document document, RewriteOptions how) {
    Resolution resolution = resolve(List.of(document), options).get(0);
    List<Edit> edits =
        Rewriter.edits(document, resolution.clusters(), resolution.quotations(), how);
    return new Rewritten(Rewriter.apply(document.text(), edits), edits);
  }

  /**
   * As {@link #analyze(String)}, with a list of characters as {@code --cast} takes it.
   *
   * @throws BadInputException if the file is no such list
   */
  public Analysis analyze(String text, Path cast) throws IOException {
    try (InputStream file = Files.newInputStream(cast)) {
      return analyzeAll(
              split(List.of(Objects.requireNonNull(text, "text is null"))),
              new ResolveOptions(
                  options.cache(),
                  true,
                  options.candidates(),
                  CastFile.read(file, cast.toString()).forAnyText()))
          .get(0);
    }
  }

  private static List<Document> split(List<String> texts) {
    return Objects.requireNonNull(texts, "texts is null").stream()
        .map(text -> Splitter.split("text", Objects.requireNonNull(text, "texts holds a null")))
        .toList();
  }

  private static Document split(String text, List<Turn> turns) {
    return Splitter.split(
        "text",
        Objects.requireNonNull(text, "text is null"),
        Objects.requireNonNull(turns, "turns is null"));
  }

  private List<Resolution> resolve(List<Document> documents, ResolveOptions chosen) {
    if (closed) {
      throw new IllegalStateException("This Longcoref is closed. Load another.");
    }
    return model.resolve(documents, chosen, words -> {});
  }

  private List<Analysis> analyzeAll(List<Document> documents, ResolveOptions chosen) {
    List<Resolution> resolutions = resolve(documents, chosen);
    return IntStream.range(0, documents.size())
        .mapToObj(at -> analysis(documents.get(at), resolutions.get(at), chosen.cast()))
        .toList();
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      model.close();
    }
  }

  private static Analysis analysis(Document document, Resolution resolution, Cast cast) {
    List<Entity> entities = entities(document, resolution);
    return new Analysis(
        entities,
        resolution.quotations().stream()
            .map(
                one ->
                    new Quotation(
                        document.text(one.span()),
                        document.begin(one.span().first()),
                        document.end(one.span().last()),
                        one.speech(),
                        one.speaker() == null ? null : entities.get(one.speaker()),
                        one.addressee() == null ? null : entities.get(one.addressee()),
                        one.confidence()))
            .toList(),
        cast.outside(resolution.castRows()).stream().map(Cast.Member::name).toList());
  }

  private static List<Entity> entities(Document document, Resolution resolution) {
    return resolution.clusters().stream()
        .map(
            cluster ->
                new Entity(
                    cluster.name(),
                    cluster.type(),
                    cluster.mentions().stream().map(found -> mention(document, found)).toList(),
                    cluster.identity().aliases(),
                    cluster.identity().genderWord(),
                    cluster.identity().isNarrator()))
        .toList();
  }

  private static Mention mention(Document document, Resolution.Mention found) {
    Span span = found.span();
    return new Mention(
        document.text(span),
        document.begin(span.first()),
        document.end(span.last()),
        Objects.requireNonNull(found.confidence()));
  }
}
