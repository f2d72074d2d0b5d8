package org.longcoref.annotate;

import static org.longcoref.message.Plural.count;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.longcoref.message.Durations;
import org.longcoref.message.Secrets;
import org.longcoref.message.Terminal;
import org.longcoref.plan.Survey;
import org.longcoref.run.Manifest;
import org.longcoref.run.Preview;

/** What a run has to show at its end. */
public final class Summary {
  private final String output;
  private final Manifest manifest;
  private final @Nullable Preview preview;

  Summary(String output, Manifest manifest, @Nullable Preview preview) {
    this.output = Secrets.hide(output);
    this.manifest = manifest;
    this.preview = preview;
  }

  public void tell(Audience audience) {
    if (!audience.json()) {
      print(audience.out());
      return;
    }
    Manifest.Counts counts = manifest.counts();
    ObjectNode event = Audience.event("summary").put("output", output);
    event.setAll(Manifest.JSON.<ObjectNode>valueToTree(counts));
    event.set("rejected", event.remove("errors_by_reason"));
    event.setAll(
        Manifest.JSON.<ObjectNode>valueToTree(
            Objects.requireNonNullElse(
                manifest.update(), new Manifest.Update(counts.documents(), 0, 0))));
    audience.send(
        event
            .put("words_resolved", manifest.times().words())
            .put("seconds", manifest.times().seconds()));
  }

  private void print(PrintWriter out) {
    Manifest.Counts counts = manifest.counts();
    String documents = count(counts.documents(), "document", "documents");
    String time = Durations.of(manifest.times().seconds());
    Manifest.Update update = manifest.update();
    out.printf(
        "%s: %s, %s, %s%s.%n",
        update == null
            ? "Annotated %s in %s".formatted(documents, time)
            : String.format(
                Locale.ROOT,
                "Updated in %s: %,d added, %,d changed, %,d removed.%nThe run has %s",
                time,
                update.added(),
                update.changed(),
                update.removed(),
                documents),
        count(counts.words(), "word", "words"),
        count(counts.mentions(), "mention", "mentions"),
        count(counts.entities(), "entity", "entities"),
        counts.quotations() == 0
            ? ""
            : ", " + count(counts.quotations(), "quotation", "quotations"));
    if (!manifest.work().executors().isEmpty()) {
      out.printf(
          "Ran on %s%s.%n",
          manifest.work().executors().stream()
              .map(Manifest.Executor::hardware)
              .distinct()
              .collect(Collectors.joining("; ")),
          speed(manifest.times()));
    }
    if (counts.errors() > 0) {
      out.printf(
          "Rejected %s (%s); the errors table says why.%n",
          count(counts.errors(), "document", "documents"),
          Survey.byReason(counts.errorsByReason()));
    }
    if (counts.qualifiedIds() > 0) {
      out.printf(
          "%s the id of another text, and so became ID@SOURCE.%n",
          count(counts.qualifiedIds(), "document had", "documents had"));
    }
    if (counts.notEnglish() > 0) {
      out.printf(
          "%s not to be in English, the model's one language; cache_stats.not_english says which.%n",
          count(counts.notEnglish(), "document seems", "documents seem"));
    }
    if (preview != null) {
      printEntities(out, preview);
    }
    out.printf("The tables are in %s: %s.%n", output, String.join(", ", manifest.tables()));
    out.flush();
  }

  /** Over a few words, a rate would only measure the warming up. */
  private static String speed(Manifest.Times times) {
    return times.words() < 1000
        ? ""
        : String.format(
            Locale.ROOT, ", at %,.0f words a second after start-up", times.wordsPerSecond());
  }

  private static void printEntities(PrintWriter out, Preview preview) {
    int width = preview.entities().stream().mapToInt(e -> e.name().length()).max().orElse(0);
    out.printf("%nMost mentioned in %s:%n", Terminal.safe(preview.documentId()));
    for (Preview.Entity entity : preview.entities()) {
      out.printf(
          Locale.ROOT,
          "%,7d  %s%s  %s%n",
          entity.mentions(),
          Terminal.safe(entity.name()),
          " ".repeat(width - entity.name().length()),
          Terminal.safe(String.join(" | ", entity.forms())));
    }
    out.println();
  }
}
