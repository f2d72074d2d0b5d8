package org.longcoref.mention;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.WordList;

/** Describes one document's candidates, a segment at a time. */
public final class MentionReader {
  private static final int CAPITALS_READ = 5;
  private static final Set<String> NOT_TELLING =
      WordList.of(
          "mr mrs miss dr sir lady lord madame monsieur captain aunt uncle the a an his her my old");

  private final Wording wording;
  private final NameReader names;
  private final SecondLook secondLook;
  private int count;

  public MentionReader(Wording wording) {
    this.wording = wording;
    this.names = new NameReader(wording.document());
    this.secondLook = new SecondLook(wording, names);
  }

  /** As {@link #read}, for candidates some of which get only a {@link SecondLook}. */
  public List<Mention> readWithDoubts(List<Candidate> candidates) {
    return read(secondLook.sift(candidates));
  }

  /** Takes the next candidates, in the order in which they will be linked. */
  public List<Mention> read(List<Candidate> candidates) {
    List<Mention> mentions = new ArrayList<>(candidates.size());
    for (Candidate candidate : candidates) {
      mentions.add(describe(candidate, candidates));
    }
    return SpeechTags.attach(mentions, wording);
  }

  private @Nullable Name nameOf(
      Candidate candidate, List<String> words, List<Candidate> candidates) {
    Span span = candidate.span();
    if (!wording.readsPhrases()) {
      return names.read(words, span.first());
    }
    List<String> own = isOwner(candidate, candidates) ? words.subList(0, words.size() - 1) : words;
    if (!Candidate.isOfACharacter(candidate.type())) {
      return names.read(own, span.first());
    }
    Name name = names.readPersonal(own, span.first());
    if (name != null) {
      return name;
    }
    if (own.size() > 1) {
      return names.readApposed(own, span.first());
    }
    return wording.quotations().isQuoted(span.first()) ? null : NameReader.readRank(own);
  }

  /** Alone, a thing's mention may be a whole name, as a shop's is. */
  private boolean isOwner(Candidate candidate, List<Candidate> candidates) {
    Span span = candidate.span();
    return Possessives.ends(wording.document(), span)
        && (Candidate.isOfACharacter(candidate.type())
            || candidates.stream()
                .map(Candidate::span)
                .anyMatch(other -> other.contains(span) && other.last() > span.last()));
  }

  private Mention describe(Candidate candidate, List<Candidate> candidates) {
    Span span = candidate.span();
    List<String> words = wording.forms(span);
    String last = words.get(words.size() - 1);
    String text = lower(String.join(" ", words));
    Form form = Form.ofPronoun(text);
    if (form == null) {
      form = NameReader.isCapitalised(last) ? Form.CAPITALISED : Form.OTHER;
    }
    Document document = wording.document();
    int sentence = document.sentenceOf(span.first());
    String speaker = document.speaker(sentence);
    Quotations quotations = wording.quotations();
    return new Mention(
        candidate,
        count++,
        sentence,
        form,
        text.hashCode(),
        lower(last).hashCode(),
        Phrasing.of(words),
        form == Form.CAPITALISED ? capitalsOf(words) : List.of(),
        form.isPronoun() ? null : nameOf(candidate, words, candidates),
        new Mention.Voice(
            quotations.turnsUpTo(span.first()),
            quotations.isQuoted(span.first()),
            speaker == null ? null : lower(speaker),
            null,
            false));
  }

  private static List<Integer> capitalsOf(List<String> words) {
    List<Integer> capitals = new ArrayList<>();
    for (String word : words.subList(0, Math.min(words.size(), CAPITALS_READ))) {
      if (NameReader.isCapitalised(word) && !NOT_TELLING.contains(NameReader.bare(word))) {
        capitals.add(lower(word).hashCode());
      }
    }
    return capitals;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
