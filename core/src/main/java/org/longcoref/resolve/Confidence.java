package org.longcoref.resolve;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.longcoref.bytes.Resources;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Name;
import org.longcoref.message.Spacing;
import org.longcoref.odds.FittedOdds;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Stretch;
import org.longcoref.speech.Quotation;
import org.longcoref.speech.Roles;

/**
 * The chance that a mention means whom its cluster's head does. The head is the first use of its
 * commonest name, else of its commonest description, else its first mention.
 *
 * <p>The scorer's own belief is far too high, since a pronoun that surely follows the last one is
 * only as right as that. So the features include the weakest link on the way from the last name.
 * Weights depend on their names.
 */
final class Confidence {
  /** What the head of a cluster is held against when nothing comes before it. */
  static final int NOTHING = -1;

  private static final FittedOdds FITTED =
      FittedOdds.parse(Resources.text(Confidence.class, "confidence.tsv"));
  private static final int MENTIONS_IN_MIND = 20;
  private static final int CLAUSE_WORDS = 6;
  private static final Set<Form> GENDERS = Set.of(Form.HE, Form.SHE, Form.IT, Form.THEY);

  private final Links links;
  private final List<Evidence> evidence;
  private final Outline outline;
  private final List<Quotation> quotations;
  private final Roles roles;
  private final int[] allForms = new int[Form.COUNT];

  // By entity.
  private final int[] heads;
  private final int[][] forms;
  private final double[] headShares;

  // By mention. Its anchor is the latest of its entity that tells as much as the head, or else the
  // head.
  private final int[] previous;
  private final int[] anchors;
  private final int[] steps;
  private final int[] descriptions;
  private final float[] weakest;

  /** Takes a quotation for each stretch of the outline. */
  Confidence(Links links, List<Evidence> evidence, Outline outline, List<Quotation> quotations) {
    this.links = links;
    this.evidence = evidence;
    this.outline = outline;
    this.quotations = quotations;
    roles = new Roles(links, outline);
    heads = new int[links.entityCount()];
    forms = new int[links.entityCount()][Form.COUNT];
    headShares = new double[links.entityCount()];
    descriptions = new int[links.size()];
    previous = new int[links.size()];
    anchors = new int[links.size()];
    steps = new int[links.size()];
    weakest = new float[links.size()];
    findHeads();
    weighHeads();
    findAnchors();
  }

  float of(int mention) {
    return (float) FITTED.chance(featuresOf(mention));
  }

  /** The mention with which it must agree to be right. */
  int heldAgainst(int mention) {
    int head = heads[links.entityOf(mention)];
    return mention == head ? previous[mention] : head;
  }

  Map<String, Double> featuresOf(int mention) {
    Links.Item item = links.get(mention);
    int head = heads[links.entityOf(mention)];
    int anchor = anchors[mention];
    Map<String, Double> shared = new HashMap<>();
    shared.put("bias", 1.0);
    shared.put("chance", logOdds(evidence.get(mention).chance()));
    shared.put("score", firmness(mention));
    if (mention != head) {
      shared.put("head's score", firmness(head));
      shared.put("head is " + kindOf(head), 1.0);
      shared.put("before its anchor", mention < anchor ? 1.0 : 0);
      shared.put("weakest", logOdds(weakest[mention]));
      shared.put("steps", Math.log1p(steps[mention]));
      shared.put(
          "distance",
          Math.log1p(Math.abs(item.span().first() - links.get(anchor).span().first()) / 50.0));
      shared.put(
          "moved", evidence.get(anchor).entity() != evidence.get(mention).entity() ? 1.0 : 0);
      shared.put(
          "by another name",
          areWordedAlike(item.name() != null ? mention : anchor, head) ? 0 : 1.0);
      shared.put("anchor is head", anchor == head ? 1.0 : 0);
      shared.put("anchor's score", firmness(anchor));
      // A name that was linked in doubt may have come between someone else and their pronouns.
      shared.put("anchor's chance", logOdds(evidence.get(anchor).chance()));
      shared.put("head's chance", logOdds(evidence.get(head).chance()));
      shared.put("head's share", headShares[links.entityOf(mention)]);
      shared.put("described since", Math.log1p(descriptions[mention]));
    }
    if (GENDERS.contains(item.form())) {
      int[] own = forms[links.entityOf(mention)];
      shared.put(
          "agreement",
          (double) own[item.form().index()]
              / GENDERS.stream().mapToInt(form -> own[form.index()]).sum());
      addRivals(mention, shared);
      shared.put(roles.of(mention).name().toLowerCase(Locale.ROOT), 1.0);
      if (previous[mention] != NOTHING) {
        addLastMention(mention, shared);
      }
    }
    int stretch = outline.stretchOf(item.span().first());
    if (stretch != Outline.NARRATION) {
      shared.put(
          outline.stretches().get(stretch).kind() == Stretch.Kind.TURN ? "in a turn" : "quoted",
          1.0);
      if (item.form() == Form.I || item.form() == Form.YOU) {
        shared.put("speaker", logOdds(quotations.get(stretch).confidence()));
      }
    }
    String kind =
        (mention != head ? "" : previous[mention] == NOTHING ? "opening " : "heading ")
            + kindOf(mention);
    Map<String, Double> features = new HashMap<>(shared);
    shared.forEach((name, value) -> features.put(kind + ": " + name, value));
    return features;
  }

  /**
   * Pronouns go on with a subject, in the same voice, and seldom pass over a nearer one of their
   * kind.
   */
  private void addLastMention(int mention, Map<String, Double> features) {
    int last = previous[mention];
    int gap = links.get(mention).span().first() - links.get(last).span().last();
    boolean subject = roles.of(last) == Roles.Role.SUBJECT || roles.of(last) == Roles.Role.SAYS;
    boolean object = roles.of(mention) == Roles.Role.OBJECT || roles.of(mention) == Roles.Role.TOLD;
    features.put("last was " + roles.of(last).name().toLowerCase(Locale.ROOT), 1.0);
    features.put("gap", Math.log1p(Math.max(0, gap) / 10.0));
    features.put("object of its own subject", subject && object && gap <= CLAUSE_WORDS ? 1.0 : 0);
    boolean owner = roles.of(mention) == Roles.Role.POSSESSOR;
    features.put("owner after its own subject", subject && owner && gap <= CLAUSE_WORDS ? 1.0 : 0);
    features.put(
        "last in another voice", roles.stretchOf(last) != roles.stretchOf(mention) ? 1.0 : 0);
    features.put(
        "passes a rival",
        rivalsAmong(Math.max(last, mention - MENTIONS_IN_MIND), mention) > 0 ? 1.0 : 0);
  }

  boolean areWordedAlike(int one, int other) {
    return wordingOf(one).equals(wordingOf(other));
  }

  private void addRivals(int mention, Map<String, Double> features) {
    int first = Math.max(0, mention - MENTIONS_IN_MIND);
    int rivals = rivalsAmong(first, mention);
    int form = links.get(mention).form().index();
    features.put("rivals", Math.log1p(rivals));
    features.put("no rival", rivals == 0 ? 1.0 : 0);
    features.put(
        "no rival anywhere", forms[links.entityOf(mention)][form] == allForms[form] ? 1.0 : 0);
    features.put(
        "rival since the anchor",
        rivalsAmong(Math.max(anchors[mention], first), mention) > 0 ? 1.0 : 0);
  }

  private void findHeads() {
    Arrays.fill(heads, NOTHING);
    int[] latest = heads.clone();
    Map<List<Object>, Integer> uses = new HashMap<>();
    IntStream.range(0, links.size())
        .filter(mention -> telling(mention) > 0)
        .forEach(
            mention ->
                uses.merge(List.of(links.entityOf(mention), wordingOf(mention)), 1, Integer::sum));
    Comparator<Integer> fitness =
        Comparator.<Integer>comparingInt(this::telling)
            .thenComparingInt(
                mention ->
                    uses.getOrDefault(List.of(links.entityOf(mention), wordingOf(mention)), 0));
    for (int mention = 0; mention < links.size(); mention++) {
      int entity = links.entityOf(mention);
      previous[mention] = latest[entity];
      latest[entity] = mention;
      if (heads[entity] == NOTHING || fitness.compare(mention, heads[entity]) > 0) {
        heads[entity] = mention;
      }
      Name name = links.get(mention).name();
      Form form = name != null && name.gender() != null ? name.gender() : links.get(mention).form();
      forms[entity][form.index()]++;
      allForms[form.index()]++;
    }
  }

  /** Of each entity's names and descriptions, the share that tell as much as its head. */
  private void weighHeads() {
    int[] worded = new int[heads.length];
    int[] likeHead = new int[heads.length];
    for (int mention = 0; mention < links.size(); mention++) {
      int entity = links.entityOf(mention);
      worded[entity] += telling(mention) > 0 ? 1 : 0;
      likeHead[entity] += telling(mention) == telling(heads[entity]) ? 1 : 0;
    }
    Arrays.setAll(
        headShares, entity -> worded[entity] == 0 ? 0 : (double) likeHead[entity] / worded[entity]);
  }

  private void findAnchors() {
    for (int mention = 0; mention < links.size(); mention++) {
      int head = heads[links.entityOf(mention)];
      int before = previous[mention];
      boolean anchored =
          before != NOTHING
              && (before == head || (telling(before) > 0 && telling(before) == telling(head)));
      boolean follows =
          !anchored && before != NOTHING && (mention > head || anchors[before] != head);
      anchors[mention] = anchored ? before : follows ? anchors[before] : head;
      steps[mention] = follows ? steps[before] + 1 : 0;
      descriptions[mention] = follows ? descriptions[before] + (telling(before) == 1 ? 1 : 0) : 0;
      weakest[mention] = Math.min(evidence.get(mention).chance(), follows ? weakest[before] : 1);
    }
    // What comes before any anchor hangs on the links that lead to the first.
    for (int head : heads) {
      int first = head;
      for (int at = head; at != NOTHING; at = previous[at]) {
        first = telling(at) > 0 && telling(at) == telling(head) ? at : first;
      }
      float least = 1;
      for (int at = first; at != NOTHING && previous[at] != NOTHING; at = previous[at]) {
        least = Math.min(least, evidence.get(at).chance());
        anchors[previous[at]] = first;
        weakest[previous[at]] = least;
        steps[previous[at]] = at == first ? 0 : steps[at] + 1;
      }
    }
  }

  /** Mentions from the first up to this one, of other entities that go by the same pronoun. */
  private int rivalsAmong(int first, int mention) {
    int form = links.get(mention).form().index();
    return (int)
        IntStream.range(first, mention)
            .map(links::entityOf)
            .filter(entity -> entity != links.entityOf(mention) && forms[entity][form] > 0)
            .count();
  }

  private Object wordingOf(int mention) {
    Links.Item item = links.get(mention);
    return item.name() != null
        ? item.name()
        : Spacing.oneLine(links.document().text(item.span())).toLowerCase(Locale.ROOT);
  }

  private int telling(int mention) {
    Links.Item item = links.get(mention);
    return item.name() != null ? 2 : item.form().isPronoun() ? 0 : 1;
  }

  private String kindOf(int mention) {
    return switch (links.get(mention).form()) {
      case HE, SHE -> "he or she";
      case I -> "I";
      case YOU -> "you";
      case WE -> "we";
      case IT -> "it";
      case THEY -> "they";
      case CAPITALISED, OTHER -> links.get(mention).name() != null ? "a name" : "a description";
    };
  }

  private double firmness(int mention) {
    return Math.max(-1, Math.min(1, evidence.get(mention).score() / 5.0));
  }

  /** Within about 2 of 0, as the other features are. */
  private static double logOdds(double chance) {
    return Math.log((chance + 0.001) / (1.001 - chance)) / 3;
  }
}
