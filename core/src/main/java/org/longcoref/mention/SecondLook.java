package org.longcoref.mention;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Keeps a doubtful span where the document vouches for it.
 *
 * <p>The finder sees one passage. It may be torn between "Ann" and "Ann, who came", and pass
 * neither, or not know that "the Badger" is somebody. But a name that was a mention several times
 * is one here too, and "he" and "she" nearly always are.
 */
public final class SecondLook {
  /** A span that scores less than this is not even doubtful. */
  public static final double LOWEST_SCORE = -6;

  private static final int VOUCHING_USES = 3;
  private static final int MAX_NAMES = 1024;
  private static final Pattern PRESENTING =
      Pattern.compile(
          "(?:\\b(?:Dear(?:est)?|known(?: to [\\w' ]{1,25})? as|nicknamed|alias) [\"“]?|(?i:yours|sincerely|faithfully|regards|love)[\\w ]{0,20},\\R\\s*+)\\z");

  private final Wording wording;
  private final NameReader reader;
  private final Map<Name, Integer> uses = new LinkedHashMap<>(16, 0.75f, true);

  SecondLook(Wording wording, NameReader reader) {
    this.wording = wording;
    this.reader = reader;
  }

  /** A quick test, which spares the model the vectors of most doubtful spans. */
  public static boolean isWorthwhile(Document document, Span span) {
    int last = Math.min(span.last(), span.first() + NameReader.MAX_WORDS_BEFORE);
    for (int word = span.first(); word <= last; word++) {
      if (Character.isUpperCase(document.text().codePointAt(document.begin(word)))) {
        return true;
      }
    }
    return isHeOrShe(document, span);
  }

  /** The candidates that score 0 or more, and those of the rest that are vouched for. */
  List<Candidate> sift(List<Candidate> candidates) {
    Map<Span, Name> names = new HashMap<>();
    for (Candidate candidate : candidates) {
      Span span = candidate.span();
      Name name =
          names.computeIfAbsent(span, unread -> reader.read(wording.forms(span), span.first()));
      if (name != null && isPresentedAsAName(span)) {
        uses.merge(name, VOUCHING_USES, Math::max);
      }
    }
    List<Candidate> bestFirst = new ArrayList<>(candidates);
    bestFirst.sort(Comparator.comparingDouble(candidate -> -candidate.score()));
    Set<Integer> namingWords = new HashSet<>();
    Set<Span> kept = new HashSet<>();
    Map<Integer, List<Span>> keptFrom = new HashMap<>();
    for (Candidate candidate : bestFirst) {
      Span span = candidate.span();
      Name name = names.get(span);
      List<Integer> own = name == null ? List.of() : wordsOf(name, span);
      boolean vouchedFor =
          isHeOrShe(wording.document(), span)
              || (name != null
                  && uses.getOrDefault(name, 0) >= VOUCHING_USES
                  && Collections.disjoint(namingWords, own));
      List<Span> alike = keptFrom.computeIfAbsent(span.first(), first -> new ArrayList<>(1));
      if (wording.readsPhrases() && alike.stream().anyMatch(other -> repeats(span, other))) {
        continue;
      }
      if (candidate.score() >= 0 || (vouchedFor && kept.stream().noneMatch(span::crosses))) {
        kept.add(span);
        alike.add(span);
        namingWords.addAll(own);
        remember(name);
      }
    }
    return candidates.stream().filter(candidate -> kept.contains(candidate.span())).toList();
  }

  /** "Ann" is the same mention as "Ann's" and as "Ann, who came", but not as "Ann, Tom and Ned". */
  private boolean repeats(Span one, Span other) {

    int next = Math.min(one.last(), other.last()) + 1;
    List<String> rest = wording.forms(new Span(next, Math.max(one.last(), other.last())));
    return rest.size() == 1 ? Possessives.isEnding(rest.get(0)) : NameReader.describes(rest);
  }

  /** In a letter's greeting, as its signature, or as what someone is known as. */
  private boolean isPresentedAsAName(Span span) {
    int begin = wording.document().begin(span.first());
    return PRESENTING
        .matcher(wording.document().text())
        .region(Math.max(0, begin - 40), begin)
        .find();
  }

  private static boolean isHeOrShe(Document document, Span span) {
    Form form = Form.ofPronoun(document.word(span.first()).toLowerCase(Locale.ROOT));
    return span.length() == 1 && (form == Form.HE || form == Form.SHE);
  }

  private List<Integer> wordsOf(Name name, Span span) {
    List<Integer> words = new ArrayList<>();
    for (int word = span.first();
        word <= span.last() && words.size() < name.words().size();
        word++) {
      if (name.words().contains(NameReader.bare(wording.form(word)))) {
        words.add(word);
      }
    }
    return words;
  }

  private void remember(@Nullable Name name) {
    if (name != null) {
      uses.merge(name, 1, Integer::sum);
    }
    if (uses.size() > MAX_NAMES) {
      uses.remove(uses.keySet().iterator().next());
    }
  }
}
