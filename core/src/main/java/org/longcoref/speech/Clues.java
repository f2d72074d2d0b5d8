package org.longcoref.speech;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.outline.Marks;
import org.longcoref.outline.Outline;
import org.longcoref.outline.Paragraphs;
import org.longcoref.outline.SpeechVerbs;
import org.longcoref.speech.Roles.Role;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/**
 * What the text around some speeches says of who speaks each and to whom, as named features.
 * Weights depend on the names.
 */
final class Clues {
  /** In place of an entity: someone whom the text does not mention, or nobody. */
  static final int NOBODY = -1;

  /**
   * @param byEntity each candidate's features, {@link #NOBODY}'s first
   * @param sinceLast those of the step from the speech before
   */
  record Of(Map<Integer, Set<String>> byEntity, Set<String> sinceLast) {}

  private static final int CANDIDATES_BEFORE = 7;
  private static final int CANDIDATES_AFTER = 3;
  private static final int MENTIONS_BEFORE = 120;
  private static final int MENTIONS_AFTER = 30;
  private static final int WORDS_BEFORE = 3000;
  private static final int WORDS_AFTER = 600;
  private static final int MOST_CANDIDATES = 14;
  private static final int LONG_SPEECH = 100;
  private static final Set<String> TO_A_MAN =
      WordList.of("sir papa father uncle boy fellow man lord monsieur lad mister");
  private static final Set<String> TO_A_WOMAN =
      WordList.of(
          "madam ma'am ma’am mamma mama mother aunt girl lady madame mademoiselle miss mum");

  static final Set<String> FORMS_OF_ADDRESS =
      Stream.of(
              TO_A_MAN,
              TO_A_WOMAN,
              WordList.of(
                  "dear darling love child friend dearest honey doctor captain son daughter brother sister cousin chap master"))
          .flatMap(Set::stream)
          .collect(Collectors.toSet());

  private final Links links;
  private final Outline outline;
  private final Roles roles;
  private final Profile[] profiles;
  private final Marks marks;
  private final Document document;
  private final Paragraphs paragraphs;
  private final List<Speech> speeches;
  private final int parent;
  private final int narrator;

  /** The mentions in the words around the speeches, and the names that are called in them. */
  private final int[] onStage;

  /**
   * @param parent the stretch in which the speeches lie, whose speaker is their {@code narrator}
   */
  Clues(
      Links links,
      Outline outline,
      Roles roles,
      Profile[] profiles,
      List<Speech> speeches,
      int parent,
      int narrator) {
    this.links = links;
    this.outline = outline;
    this.roles = roles;
    this.profiles = profiles;
    this.marks = outline.marks();
    this.document = links.document();
    this.paragraphs = outline.paragraphs();
    this.speeches = speeches;
    this.parent = parent;
    this.narrator = narrator;
    this.onStage =
        (parent == Outline.NARRATION
                ? IntStream.range(0, links.size())
                : IntStream.range(
                    links.firstFrom(
                        Math.max(0, outline.stretches().get(parent).span().first() - 100)),
                    links.firstFrom(outline.stretches().get(parent).span().last() + 1)))
            .filter(
                mention ->
                    isNarrated(mention)
                        || (roles.of(mention) == Role.CALLED && links.get(mention).name() != null))
            .toArray();
  }

  Of of(int number) {
    Speech speech = speeches.get(number);
    Map<Integer, Set<String>> clues = new LinkedHashMap<>();
    clues.put(NOBODY, new HashSet<>(Set.of("nobody")));
    int at = Arrays.binarySearch(onStage, links.firstFrom(speech.span().first()));
    at = at >= 0 ? at : -at - 1;
    int tag = tagOf(speech);
    if (tag >= 0) {
      clues.put(links.entityOf(tag), new HashSet<>());
    }
    if (narrator != NOBODY) {
      clues.computeIfAbsent(narrator, entity -> new HashSet<>()).add("narrator");
    }
    lookAround(number, at, 1, tag, clues);
    lookAround(number, at - 1, -1, tag, clues);
    lookWithin(speech, clues);
    String tagged = tag < 0 ? "none" : formOf(tag);
    clues.forEach(
        (entity, features) -> {
          if (entity == NOBODY) {
            features.add("nobody tag=" + tagged);
          } else {
            describe(entity, tag, features);
          }
        });
    return new Of(clues, stepTo(number, tag));
  }

  private int tagOf(Speech speech) {
    return Tags.of(speech, links, outline, roles);
  }

  private void lookAround(
      int number, int from, int step, int tag, Map<Integer, Set<String>> clues) {
    Span span = speeches.get(number).span();
    String side = step > 0 ? "after " : "before ";
    List<Integer> met = new ArrayList<>();
    List<Integer> tagged = new ArrayList<>();
    Set<Integer> subjects = new HashSet<>();
    Set<Integer> openers = new HashSet<>();
    for (int at = from;
        at >= 0
            && at < onStage.length
            && Math.abs(at - from) < (step > 0 ? MENTIONS_AFTER : MENTIONS_BEFORE);
        at += step) {
      int mention = onStage[at];
      int word = links.get(mention).span().first();
      int distance = step > 0 ? Math.max(0, word - span.last()) : span.first() - word;
      if (distance > (step > 0 ? WORDS_AFTER : WORDS_BEFORE)) {
        break;
      }
      int entity = links.entityOf(mention);
      Role role = roles.of(mention);
      String place = isNarrated(mention) ? placeOf(word, number) : null;
      boolean likely =
          entity >= profiles.length
              || profiles[entity].mayTalk()
              || (place != null
                  && (role == Role.SUBJECT
                      || (role != Role.OBJECT && links.get(mention).name() != null))
                  && !profiles[entity].isAThing()
                  && links.get(mention).form() != Form.THEY);
      if (!likely && mention != tag) {
        continue;
      }
      boolean first = !met.contains(entity);
      if (first) {
        met.add(entity);
      }
      boolean newSpeaker =
          role == Role.SAYS && isNarrated(mention) && mention != tag && !tagged.contains(entity);
      if (newSpeaker) {
        tagged.add(entity);
      }
      if (!clues.containsKey(entity)
          && (clues.size() >= MOST_CANDIDATES
              || (met.size() > (step > 0 ? CANDIDATES_AFTER : CANDIDATES_BEFORE)
                  && !(newSpeaker && tagged.size() <= 3)))) {
        continue;
      }
      Set<String> features = clues.computeIfAbsent(entity, unseen -> new HashSet<>());
      if (first) {
        features.add(side + "rank=" + Math.min(5, met.size()));
        features.add(side + "words=" + bucket(distance / 16));
      }
      if (newSpeaker) {
        features.add(side + "speaker=" + Math.min(4, tagged.size()));
        features.add(side + "spoke=" + bucket(distance / 64));
      }
      if (mention == tag) {
        features.addAll(List.of("tag", "tag=" + formOf(mention)));
      } else if (place != null) {
        String where = place + (tag >= 0 ? " tagged" : "");
        boolean acts = role == Role.SUBJECT || role == Role.SAYS;
        features.add(where + " " + role);
        if (acts && subjects.add(entity) && subjects.size() == 1) {
          features.add(where + " nearest subject");
          features.add(side + "subject=" + formOf(mention) + (tag >= 0 ? " tagged" : ""));
        }
        if (role != Role.OBJECT && opensSentence(word) && openers.add(entity)) {
          features.add(where + (openers.size() == 1 ? " nearest opener" : " opener"));
          features.add(
              side
                  + "opener="
                  + Math.min(2, openers.size())
                  + (place.contains(" in ") ? " in paragraph" : "")
                  + (tag >= 0 ? " tagged" : ""));
        }
      } else if (role == Role.CALLED && distance > 0 && distance < 200) {
        features.add(side + "called");
      }
    }
  }

  /** Null if it lies far from the speech, or beyond another. */
  private @Nullable String placeOf(int word, int number) {
    Span span = speeches.get(number).span();
    boolean after = word > span.first();
    int neighbour = number + (after ? 1 : -1);
    if (neighbour >= 0
        && neighbour < speeches.size()
        && (after
            ? word > speeches.get(neighbour).span().first()
            : word < speeches.get(neighbour).span().last())) {
      return null;
    }
    int edge = after ? Math.min(word, span.last()) : span.first();
    int sentences = Math.abs(document.sentenceOf(word) - document.sentenceOf(edge));
    int apart = Math.abs(paragraphs.of(word) - paragraphs.of(edge));
    String side = after ? "after" : "before";
    if (sentences == 0) {
      return side + " in sentence";
    }
    if (!paragraphs.areMarked()) {
      return sentences > 2 ? null : side + " sentences=" + sentences;
    }
    if (apart == 0) {
      return side + " in paragraph=" + Math.min(sentences, 2);
    }
    boolean anothers =
        neighbour >= 0
            && neighbour < speeches.size()
            && paragraphs.of(
                    after
                        ? speeches.get(neighbour).span().first()
                        : speeches.get(neighbour).span().last())
                == paragraphs.of(word);
    boolean introduces =
        !after && ",:-—".indexOf(marks.first(span.first() - 1)) >= 0 && sentences == 1;
    return apart > 1
        ? null
        : introduces
            ? "introduces"
            : side + (anothers ? " another's" : " narration=" + Math.min(sentences, 2));
  }

  private void lookWithin(Speech speech, Map<Integer, Set<String>> clues) {
    Set<String> nobody = Objects.requireNonNull(clues.get(NOBODY));
    for (int mention :
        links.within(speech.span()).filter(one -> speech.has(roles.stretchOf(one))).toArray()) {
      Links.Item item = links.get(mention);
      Set<String> features = clues.get(links.entityOf(mention));
      if (item.form() == Form.I || item.form() == Form.YOU) {
        nobody.add("nobody has " + item.form());
        if (features != null) {
          features.add("linked " + item.form());
        }
      } else if (roles.of(mention) == Role.CALLED && item.name() == null) {
        String word = marks.lower(item.span().last());
        Form gender =
            TO_A_MAN.contains(word) ? Form.HE : TO_A_WOMAN.contains(word) ? Form.SHE : null;
        clues.forEach(
            (entity, others) -> {
              if (gender != null && entity != NOBODY && genderOf(entity) != null) {
                others.add(genderOf(entity) == gender ? "call suits" : "call does not suit");
              }
            });
      } else if (features != null) {
        features.add(roles.of(mention) == Role.CALLED ? "called" : "spoken of=" + formOf(mention));
      }
    }
  }

  private void describe(int entity, int tag, Set<String> features) {
    Form gender = genderOf(entity);
    if (entity < profiles.length) {
      Profile profile = profiles[entity];
      features.add(profile.tags() == 0 ? "never tagged" : "tagged");
      features.add("mentions=" + Math.min(3, bucket(profile.mentions() / 2)));
      features.add(profile.isNamed() ? "named" : "nameless");
    }
    features.add(gender == null ? "no gender" : gender == Form.THEY ? "group" : "gendered");
    Form said = tag < 0 ? null : links.get(tag).form();
    if (said == Form.HE || said == Form.SHE) {
      features.add(
          entity == narrator
              ? "tag is not I"
              : gender == null ? "tag may agree" : gender == said ? "tag agrees" : "tag disagrees");
    } else if (said != null && entity != links.entityOf(tag)) {
      features.add("another's tag=" + formOf(tag));
    }
  }

  private Set<String> stepTo(int number, int tag) {
    if (number == 0) {
      return Set.of();
    }
    Span before = speeches.get(number - 1).span();
    Span span = speeches.get(number).span();
    int gap = span.first() - before.last() - 1;
    int apart = paragraphs.of(span.first()) - paragraphs.of(before.last());
    boolean afterTag = tagOf(speeches.get(number - 1)) > links.firstFrom(before.last()) - 1;
    int sentences = document.sentenceOf(span.first()) - document.sentenceOf(before.last());
    String layout =
        !paragraphs.areMarked()
            ? "unmarked "
                + (gap == 0
                    ? "at once"
                    : "sentences=" + Math.min(sentences, 3) + (afterTag ? " after tag" : ""))
            : apart == 0
                ? "same paragraph" + (gap == 0 ? " at once" : sentences <= 1 ? "" : " later")
                : apart == 1
                    ? "next paragraph"
                        + (paragraphs.get(paragraphs.of(span.first())).first() == span.first()
                            ? ""
                            : " after narration")
                    : "paragraphs=" + Math.min(apart, 3);
    Set<String> step = new HashSet<>(List.of("step", layout, "gap=" + bucket(gap / 16)));
    String near = apart == 0 && paragraphs.areMarked() ? " within" : "";
    boolean alone =
        !paragraphs.areMarked()
            || paragraphs.get(paragraphs.of(span.first())).length() <= span.length();
    step.add((tag >= 0 ? "tagged" : alone ? "untagged" : "beside narration") + near);
    if (apart == 1
        && gap == 0
        && before.length() > LONG_SPEECH
        && span.length() > LONG_SPEECH / 2) {
      step.add("both long");
    }
    if (marks.first(before.last() - 1) == '?') {
      step.add("after question" + near);
    }
    int verb = tag < 0 ? -1 : roles.verbOf(links.get(tag).span());
    if (SpeechVerbs.isReplying(marks.lower(verb)) || SpeechVerbs.isGoingOn(marks.lower(verb))) {
      step.add(SpeechVerbs.isReplying(marks.lower(verb)) ? "replies" : "goes on");
    }
    if (marks.lower(span.first() + 1).matches("yes|no|oh|ah|well|certainly|why")) {
      step.add("opens as a reply" + near);
    }
    return step;
  }

  /** Of "Ann waited until he left", Ann is the one who goes on to speak. */
  private boolean opensSentence(int word) {
    return document.sentence(document.sentenceOf(word)).first() == word;
  }

  private boolean isNarrated(int mention) {
    return roles.stretchOf(mention) == parent;
  }

  private @Nullable Form genderOf(int entity) {
    return entity < profiles.length ? profiles[entity].gender() : null;
  }

  private String formOf(int mention) {
    Links.Item item = links.get(mention);
    return item.name() != null
        ? "name"
        : item.form() == Form.I ? "I" : item.form().isPronoun() ? "pronoun" : "noun";
  }

  /** By powers of two. */
  private static int bucket(int count) {
    return Math.min(6, 32 - Integer.numberOfLeadingZeros(count));
  }
}
