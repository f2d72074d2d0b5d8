package org.longcoref.rewrite;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Nouns;
import org.longcoref.message.Spacing;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Stretch;
import org.longcoref.resolve.Resolution.Cluster;
import org.longcoref.resolve.Resolution.Kind;
import org.longcoref.resolve.Resolution.Mention;
import org.longcoref.speech.Quotation;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Chooses the pronouns that mean someone surely enough, and the name for each. */
final class Choices {
  record Choice(StandIn name, int cluster, @Nullable Float confidence) {}

  private static final Pattern THIRD_PERSON =
      Pattern.compile("s?he|hi[ms]|hers?|its?|the(?:y|m|irs?)");
  private static final Pattern OF_A_TURN = Pattern.compile("i|me|my|mine|you|yours?");

  private final Document document;
  private final Outline outline;
  private final RewriteOptions options;
  private final NavigableMap<Integer, Choice> byWord = new TreeMap<>();

  Choices(Document document, Outline outline, RewriteOptions options) {
    this.document = document;
    this.outline = outline;
    this.options = options;
  }

  NavigableMap<Integer, Choice> among(List<Cluster> clusters, List<Quotation> quotations) {
    Set<String> vocabulary =
        IntStream.range(0, document.wordCount())
            .mapToObj(document::word)
            .collect(Collectors.toSet());
    for (Cluster cluster : clusters) {
      if (cluster.mentions().stream().anyMatch(mention -> mention.kind() == Kind.PRONOUN)) {
        StandIn.of(document, cluster, vocabulary).ifPresent(name -> addThirdPersons(cluster, name));
      }
    }
    if (options.nameSpeakers()) {
      addSpeakers(clusters, quotations);
    }
    return byWord;
  }

  private void addThirdPersons(Cluster cluster, StandIn name) {
    // A pronoun inside a mention of its own entity stays, as in "a man who lost his hat".
    int coveredTo = -1;
    for (Mention mention :
        cluster.mentions().stream()
            .sorted(Comparator.comparing(Mention::span, Span.OUTER_FIRST))
            .toList()) {
      int word = mention.span().first();
      boolean sure =
          mention.confidence() == null || mention.confidence() >= options.minConfidence();
      boolean sameVoice =
          !name.dependsOnTheSpeaker()
              || outline.stretchOf(word) == outline.stretchOf(name.firstWord());
      if (sure
          && sameVoice
          && word > coveredTo
          && is(mention, THIRD_PERSON)
          && suits(word, cluster, name)) {
        byWord.put(word, new Choice(name, cluster.id(), mention.confidence()));
      }
      coveredTo = Math.max(coveredTo, mention.span().last());
    }
  }

  /** A country is not "he", nor an aunt "he" or "it". A ship may be "she". */
  private boolean suits(int word, Cluster cluster, StandIn name) {
    Form form = Form.ofPronoun(outline.marks().lower(word));
    Form described = Nouns.genderOf(name.text());
    Form usual = described != null ? described : cluster.identity().gender();
    boolean personal = form == Form.HE || form == Form.SHE;
    return (usual == null || usual == form || (!personal && usual != Form.HE && usual != Form.SHE))
        && !(personal
            && cluster.type() != null
            && cluster.type().matches("place|organization|time|event|abstract|substance"));
  }

  /** The text gives these speakers, so their confidence is 1. */
  private void addSpeakers(List<Cluster> clusters, List<Quotation> quotations) {
    Map<Integer, String> labels = new HashMap<>();
    for (Quotation quotation : quotations) {
      String label = labelAt(quotation.span().first());
      if (label != null && quotation.speaker() != null && quotation.confidence() == 1) {
        labels.putIfAbsent(quotation.speaker(), label);
      }
    }
    Map<Span, Integer> addressees = new HashMap<>();
    quotations.stream()
        .filter(quotation -> quotation.addressee() != null)
        .forEach(quotation -> addressees.put(quotation.span(), quotation.addressee()));
    for (Cluster cluster : clusters) {
      for (Mention mention : cluster.mentions()) {
        int word = mention.span().first();
        String speaker = is(mention, OF_A_TURN) ? labelAt(word) : null;
        if (speaker == null) {
          continue;
        }
        Integer addressee = addressees.get(outline.stretches().get(outline.stretchOf(word)).span());
        String name =
            Form.ofPronoun(outline.marks().lower(word)) == Form.I
                ? speaker
                : Objects.equals(addressee, cluster.id())
                    ? labels.getOrDefault(cluster.id(), cluster.name())
                    : null;
        if (name != null && Form.ofPronoun(name.toLowerCase(Locale.ROOT)) == null) {
          byWord.put(
              word, new Choice(new StandIn(Spacing.oneLine(name), -1, false), cluster.id(), 1f));
        }
      }
    }
  }

  /** Null unless the word is in a turn, and in no quotation within it. */
  private @Nullable String labelAt(int word) {
    int stretch = outline.stretchOf(word);
    return stretch != Outline.NARRATION
            && outline.stretches().get(stretch).kind() == Stretch.Kind.TURN
        ? document.speaker(document.sentenceOf(word))
        : null;
  }

  private boolean is(Mention mention, Pattern pronouns) {
    return mention.span().length() == 1
        && pronouns.matcher(outline.marks().lower(mention.span().first())).matches();
  }
}
