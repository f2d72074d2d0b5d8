package org.longcoref.model;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.cache.CacheSpec;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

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
   */
  public record Entity(@Nullable String name, @Nullable String type, List<Mention> mentions) {}

  /** A phrase that refers to an entity. Its offsets are those of {@link String#substring}. */
  public record Mention(String text, int begin, int end) {}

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
    ResolveOptions options = CorefModel.options(files, spec, null, 0);
    return new Longcoref(CorefModel.load(files, hardware), options);
  }

  /**
   * A text's entities, in order of first mention.
   *
   * @throws BadInputException if the text has over five million words
   */
  public List<Entity> resolve(String text) {
    return resolveAll(List.of(Objects.requireNonNull(text, "text is null"))).get(0);
  }

  /** Each text's entities. Short texts go faster together, since they share batches. */
  public List<List<Entity>> resolveAll(List<String> texts) {
    Objects.requireNonNull(texts, "texts is null")
        .forEach(text -> Objects.requireNonNull(text, "texts holds a null"));
    if (closed) {
      throw new IllegalStateException("This Longcoref is closed. Load another.");
    }
    List<Document> documents = texts.stream().map(text -> Splitter.split("text", text)).toList();
    List<Resolution> resolutions = model.resolve(documents, options, words -> {});
    return IntStream.range(0, documents.size())
        .mapToObj(at -> entities(documents.get(at), resolutions.get(at)))
        .toList();
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      model.close();
    }
  }

  private static List<Entity> entities(Document document, Resolution resolution) {
    return resolution.clusters().stream()
        .map(
            cluster ->
                new Entity(
                    cluster.name(),
                    cluster.type(),
                    cluster.mentions().stream()
                        .map(found -> mention(document, found.span()))
                        .toList()))
        .toList();
  }

  private static Mention mention(Document document, Span span) {
    return new Mention(
        document.text(span), document.begin(span.first()), document.end(span.last()));
  }
}
