package org.longcoref.speech;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.NameFitting;
import org.longcoref.gold.GoldFiles;
import org.longcoref.model.Bundled;
import org.longcoref.model.CorefModel;
import org.longcoref.resolve.Linked;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Splitter;

/**
 * Fits the weights of the passes after linking; scripts/fit-passes runs it.
 *
 * <p>The mentions are those of the first release's `general`, which has not seen LitBank and so
 * makes the mistakes there that every model makes on a new book. Today's has not seen the middle of
 * the books, where the tags are hidden.
 */
final class FitPasses {
  private static final int EVERY_NTH_BOOK = 4;
  private static final int CHARACTERS_OF_A_BOOK = 170_000;
  private static final int CHARACTERS_OF_DIALOGUE = 60_000;
  private static final int FEWEST_HIDDEN_TAGS = 3;

  // Chosen on the dev novels.
  private static final double WEIGHT_OF_UNLABELLED_PAIRS = 0.25;
  private static final double WEIGHT_WITHOUT_PARAGRAPHS = 0.5;

  private FitPasses() {}

  /**
   * Takes the folder of corpora, the core module's folder of resources, and that of the first
   * release's models.
   */
  public static void main(String[] args) throws IOException {
    Path data = Path.of(args[0]);
    Path resources = Path.of(args[1], "org/longcoref");
    Map<Document, LitbankSpeech> split = new LinkedHashMap<>();
    Map<Document, LitbankSpeech> raw = new LinkedHashMap<>();
    List<Document> books = new ArrayList<>();
    Map<Document, HiddenTags> hidden = new LinkedHashMap<>();
    for (LabelledDocument gold :
        GoldFiles.read(List.of(data.resolve("litbank/splits/0/train.ids")))) {
      String id = gold.document().id();
      LitbankSpeech labels = new LitbankSpeech(data.resolve("litbank"), id);
      split.put(gold.document(), labels);
      Path file = data.resolve("fiction/" + id.replace("_brat", ".txt.gz"));
      if (Files.exists(file)) {
        String book = read(file);
        raw.put(Splitter.split(id, labels.openingOf(book)), labels);
        HiddenTags tags = new HiddenTags(book, CHARACTERS_OF_DIALOGUE);
        if (tags.count() >= FEWEST_HIDDEN_TAGS) {
          hidden.put(Splitter.split(id, tags.text()), tags);
        }
        if (raw.size() % EVERY_NTH_BOOK == 0) {
          books.add(
              Splitter.split(id, book.substring(0, Math.min(book.length(), CHARACTERS_OF_A_BOOK))));
        }
      }
    }
    Map<Document, Linked> linked =
        link(
            args[2] + "/general",
            Stream.of(split.keySet(), raw.keySet(), books).flatMap(Collection::stream).toList());

    NameFitting names = new NameFitting();
    split.forEach(
        (document, labels) ->
            names.addLabelled(
                linked.get(document), labels.entitiesOf(linked.get(document).links())));
    books.forEach(book -> names.addUnlabelled(linked.get(book), WEIGHT_OF_UNLABELLED_PAIRS));
    String nameWeights = names.fit();
    Files.writeString(resources.resolve("cast/names.tsv"), nameWeights);

    List<Fitting.Example> speeches = new ArrayList<>();
    raw.forEach(
        (document, labels) ->
            speeches.addAll(
                labels.examples(NameFitting.joined(linked.get(document), nameWeights), 1)));
    split.forEach(
        (document, labels) ->
            speeches.addAll(
                labels.examples(
                    NameFitting.joined(linked.get(document), nameWeights),
                    WEIGHT_WITHOUT_PARAGRAPHS)));
    link("general", List.copyOf(hidden.keySet()))
        .forEach(
            (document, found) ->
                speeches.addAll(
                    hidden.get(document).examples(NameFitting.joined(found, nameWeights), 1)));
    Files.writeString(resources.resolve("speech/clues.tsv"), Fitting.format(Fitting.fit(speeches)));
  }

  private static Map<Document, Linked> link(String folder, List<Document> documents) {
    try (CorefModel model = Bundled.load(folder)) {
      return model.link(documents, new ResolveOptions(CacheSpec.DEFAULT, true, 0));
    }
  }

  private static String read(Path gzipped) throws IOException {
    try (InputStream bytes = new GZIPInputStream(Files.newInputStream(gzipped))) {
      return new String(bytes.readAllBytes(), UTF_8);
    }
  }
}
