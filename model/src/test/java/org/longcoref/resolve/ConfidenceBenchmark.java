package org.longcoref.resolve;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.longcoref.gold.GoldFiles;
import org.longcoref.mention.Candidate;
import org.longcoref.mention.MentionReader;
import org.longcoref.mention.Wording;
import org.longcoref.message.Spacing;
import org.longcoref.model.Bundled;
import org.longcoref.model.CorefModel;
import org.longcoref.rewrite.Edit;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.rewrite.Rewriter;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Span;

/**
 * Prints how often links of each confidence are right, and rewriting's share of right names against
 * its reach.
 */
final class ConfidenceBenchmark {
  private static final double[] THRESHOLDS = {0, 0.5, 0.7, 0.8, 0.85, 0.88, 0.9, 0.95};
  private static final Pattern PRONOUN =
      Pattern.compile("(?i)s?he|hi[ms]|hers?|its?|the(y|m|irs?)");

  private ConfidenceBenchmark() {}

  /** Takes a bundled model's name, and labelled documents. */
  public static void main(String[] args) {
    List<LabelledDocument> gold = GoldFiles.read(List.of(Path.of(args[1])));
    Map<Document, Linked> linked;
    List<Resolution> resolutions;
    try (CorefModel model = Bundled.load(args[0])) {
      List<Document> documents = gold.stream().map(LabelledDocument::document).toList();
      linked = model.link(documents, Trial.OPTIONS);
      resolutions = model.resolve(documents, Trial.OPTIONS, words -> {});
    }
    printCalibration(new Trial(gold, linked));
    printRewriting(gold, resolutions);
  }

  static void printCalibration(Trial trial) {
    int[] all = new int[10];
    int[] right = new int[10];
    trial.judge(
        false,
        (confidence, mention, isRight) -> {
          int tenth = Math.min(9, (int) (10 * confidence.of(mention)));
          all[tenth]++;
          right[tenth] += isRight ? 1 : 0;
        });
    System.out.println("Confidence from  Mentions  Right %");
    for (int tenth = 0; tenth < 10; tenth++) {
      System.out.printf(
          Locale.ROOT,
          "%15.1f %9d %8.1f%n",
          tenth / 10.0,
          all[tenth],
          100.0 * right[tenth] / all[tenth]);
    }
  }

  static void printRewriting(List<LabelledDocument> gold, List<Resolution> resolutions) {
    List<Truth> labels = gold.stream().map(Truth::new).toList();
    List<Set<Integer>> named =
        IntStream.range(0, gold.size())
            .mapToObj(at -> pronounsOfNamedEntities(gold.get(at)))
            .toList();
    System.out.println(
        "Least confidence  Replacements  Right %  Of the named entities' pronouns %");
    for (double least : THRESHOLDS) {
      int all = 0;
      int right = 0;
      int reached = 0;
      for (int at = 0; at < gold.size(); at++) {
        Document document = gold.get(at).document();
        Resolution found = resolutions.get(at);
        for (Edit edit :
            Rewriter.edits(
                document,
                found.clusters(),
                found.quotations(),
                RewriteOptions.DEFAULT.withMinConfidence(least))) {
          Resolution.Cluster cluster = found.clusters().get(edit.clusterId());
          Optional<Span> pronoun =
              cluster.mentions().stream()
                  .map(Resolution.Mention::span)
                  .filter(
                      span -> span.length() == 1 && document.begin(span.first()) == edit.begin())
                  .findFirst();
          if (pronoun.isPresent()
              && isUnlabelled(document, labels.get(at), cluster, pronoun.get())) {
            continue;
          }
          all++;
          right +=
              pronoun.isPresent() && namesRightly(document, labels.get(at), cluster, pronoun.get())
                  ? 1
                  : 0;
          reached += pronoun.isPresent() && named.get(at).contains(pronoun.get().first()) ? 1 : 0;
        }
      }
      System.out.printf(
          Locale.ROOT,
          "%16.2f %13d %8.1f %8.1f%n",
          least,
          all,
          100.0 * right / all,
          100.0 * reached / named.stream().mapToInt(Set::size).sum());
    }
  }

  /** Whether some mention with the cluster's name is, by the labels, of the pronoun's entity. */
  static boolean namesRightly(
      Document document, Truth labels, Resolution.Cluster cluster, Span pronoun) {
    int entity = labels.entityOf(pronoun);
    return entity != Truth.NONE
        && namings(document, cluster).anyMatch(span -> labels.entityOf(span) == entity);
  }

  /** LitBank says nothing of "it" for "the letter". */
  private static boolean isUnlabelled(
      Document document, Truth labels, Resolution.Cluster cluster, Span pronoun) {
    return labels.entityOf(pronoun) == Truth.NONE
        && namings(document, cluster).allMatch(span -> labels.entityOf(span) == Truth.NONE);
  }

  private static Stream<Span> namings(Document document, Resolution.Cluster cluster) {
    return cluster.mentions().stream()
        .map(Resolution.Mention::span)
        .filter(span -> Spacing.oneLine(document.text(span)).contains(cluster.name()));
  }

  /** Third-person pronouns, less the reflexives, of entities with a proper name. */
  private static Set<Integer> pronounsOfNamedEntities(LabelledDocument gold) {
    Document document = gold.document();
    MentionReader reader = new MentionReader(new Wording(document, Wording.Style.PLAIN));
    return gold.clusters().stream()
        .filter(
            spans ->
                reader
                    .read(spans.stream().map(span -> new Candidate(span, 0, 0, null)).toList())
                    .stream()
                    .anyMatch(mention -> mention.name() != null))
        .flatMap(List::stream)
        .filter(span -> PRONOUN.matcher(document.text(span)).matches())
        .map(Span::first)
        .collect(Collectors.toSet());
  }
}
