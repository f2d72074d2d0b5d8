package org.longcoref.score;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.longcoref.BadInputException;
import org.longcoref.message.Terminal;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/** A response's documents beside the key's, by id. */
public final class Pairing {
  private static final Pattern PART = Pattern.compile("(.+)#(\\d+)");
  private static final Pattern SPELLING = Pattern.compile("-[LR][RSC]B-|[^\\p{L}\\p{N}]");

  /** The reference scorer's own cases put placeholders for words outside the key's mentions. */
  private static final double MOST_OTHER_WORDS = 0.5;

  private static final double MOST_OTHER_WORDS_IN_MENTIONS = 0.2;

  private final Map<String, LabelledDocument> responseByKey = new HashMap<>();
  private final List<String> unanswered = new ArrayList<>();
  private final Set<String> unasked;

  /** Both by id, in order. A pair with other words is refused. */
  public Pairing(Map<String, LabelledDocument> keys, Map<String, LabelledDocument> responses) {
    unasked = new LinkedHashSet<>(responses.keySet());
    unasked.removeAll(keys.keySet());
    Map<String, String> spare = new HashMap<>();
    unasked.forEach(id -> spare.put(withPartAsSuffix(id), id));
    keys.forEach(
        (id, key) -> {
          String other =
              responses.containsKey(id)
                  ? id
                  : unasked.contains(withPartAsSuffix(id)) ? withPartAsSuffix(id) : spare.get(id);
          LabelledDocument response = responses.get(other);
          if (response == null) {
            unanswered.add(id);
          } else {
            requireSameWords(key, response.document());
            responseByKey.put(id, response);
            unasked.remove(other);
          }
        });
  }

  /** None, if the response lacks the document. */
  public List<List<Span>> responseTo(String keyId) {
    LabelledDocument response = responseByKey.get(keyId);
    return response == null ? List.of() : response.clusters();
  }

  public List<String> unanswered() {
    return unanswered;
  }

  public List<String> unasked() {
    return List.copyOf(unasked);
  }

  /** As the scripts that turn OntoNotes into JSON Lines name a part. */
  private static String withPartAsSuffix(String id) {
    Matcher parted = PART.matcher(id);
    return parted.matches() ? parted.group(1) + "_" + parted.group(2) : id + "_0";
  }

  /** Mentions are word numbers, so with other words every score would be wrong in silence. */
  private static void requireSameWords(LabelledDocument labelled, Document response) {
    Document key = labelled.document();
    if (key.wordCount() != response.wordCount()) {
      throw refusal(
          key,
          "%d words in the key and %d in the response"
              .formatted(key.wordCount(), response.wordCount()));
    }
    BitSet differing = new BitSet();
    IntStream.range(0, key.wordCount())
        .filter(
            word ->
                !key.word(word).equals(response.word(word))
                    && !plain(key.word(word)).equalsIgnoreCase(plain(response.word(word))))
        .forEach(differing::set);
    BitSet mentioned = new BitSet();
    labelled
        .clusters()
        .forEach(spans -> spans.forEach(span -> mentioned.set(span.first(), span.last() + 1)));
    if (differing.cardinality() > MOST_OTHER_WORDS * key.wordCount()
        || mentioned.stream().filter(differing::get).count()
            > MOST_OTHER_WORDS_IN_MENTIONS * mentioned.cardinality()) {
      int first = differing.nextSetBit(0);
      throw refusal(
          key,
          "other words in the response than in the key, from word %d: \"%s\" for \"%s\""
              .formatted(
                  first,
                  Terminal.shortened(response.word(first), 40),
                  Terminal.shortened(key.word(first), 40)));
    }
  }

  private static String plain(String word) {
    return SPELLING.matcher(word).replaceAll("");
  }

  private static BadInputException refusal(Document key, String what) {
    return new BadInputException(
        "\"%s\" has %s. Annotate the key's file, so that its words are kept."
            .formatted(Terminal.safe(key.id()), what));
  }
}
