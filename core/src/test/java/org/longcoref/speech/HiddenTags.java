package org.longcoref.speech;

import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.longcoref.mention.Links;
import org.longcoref.outline.Outline;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/**
 * Speakers that a book gives away. Some of its "said Tom" are taken out, or reworded as something
 * that Tom does, and so label speeches that have no tag.
 */
final class HiddenTags {
  private static final String NAME =
      "(?:(?:Mrs?|Dr)\\. )?(?!He|She|They)\\p{Lu}\\p{Ll}+(?: \\p{Lu}\\p{Ll}+){0,2}";
  private static final String VERB =
      "(?:said|asked|replied|answered|cried|returned|exclaimed|continued|added|observed|remarked|inquired|demanded|whispered|retorted|rejoined|declared|murmured|muttered)";
  private static final Pattern TAG =
      Pattern.compile(
          "(?<stop>[,?!])(?<mark>[”\"]) (?:%2$s (?<inverted>%1$s)|(?<plain>%1$s) %2$s)(?:,? \\p{Ll}+ly)?(?:(?<pause>[.,;]) [“\"]|\\.|, (?=\\p{Ll}+ing ))"
              .formatted(NAME, VERB));
  private static final List<String> GESTURES =
      List.of(" looked up. ", " thought for a while. ", " nodded. The room was still. ");

  private static final double HIDDEN = 0.5;
  private static final double WITH_A_GESTURE = 0.15;

  private final StringBuilder text = new StringBuilder();

  /** By an offset within the speech. */
  private final NavigableMap<Integer, String> speakers = new TreeMap<>();

  /** Takes the part of a book that has the most tags in so many characters. */
  HiddenTags(String book, int characters) {
    Random random = new Random(0);
    for (String paragraph : talkiestPart(book, characters).split("\n\n", -1)) {
      Matcher tag = TAG.matcher(paragraph);
      if (tag.find() && random.nextDouble() < HIDDEN) {
        hide(paragraph, tag, random);
      } else {
        text.append(paragraph);
      }
      text.append("\n\n");
    }
  }

  int count() {
    return speakers.size();
  }

  String text() {
    return text.toString();
  }

  List<Fitting.Example> examples(Links links, double weight) {
    Document document = links.document();
    return Examples.of(
        links,
        new Outline(document),
        weight,
        (speech, clues) ->
            new Fitting.Labelled(
                clues,
                speakerOf(speech.span(), links)
                    .filter(clues.byEntity()::containsKey)
                    .map(Set::of)
                    .orElse(null),
                null));
  }

  /** The entity of the nearest mention that is the hidden name. */
  private Optional<Integer> speakerOf(Span speech, Links links) {
    Document document = links.document();
    return speakers
        .subMap(document.begin(speech.first()), document.end(speech.last()))
        .values()
        .stream()
        .findFirst()
        .flatMap(
            name ->
                IntStream.range(0, links.size())
                    .filter(mention -> document.text(links.get(mention).span()).equals(name))
                    .boxed()
                    .min(
                        Comparator.comparingInt(
                            mention ->
                                Math.abs(links.get(mention).span().first() - speech.first()))))
        .map(links::entityOf);
  }

  private void hide(String paragraph, Matcher tag, Random random) {
    String name = tag.group("plain") != null ? tag.group("plain") : tag.group("inverted");
    boolean acts = tag.group().endsWith(", ");
    if (!acts && "“\"".indexOf(paragraph.charAt(0)) >= 0 && random.nextDouble() < WITH_A_GESTURE) {
      text.append(name).append(GESTURES.get(random.nextInt(GESTURES.size())));
    }
    text.append(paragraph, 0, tag.start());
    speakers.put(text.length(), name);
    boolean runsOn = tag.group("pause") != null && !tag.group("pause").equals(".");
    text.append(tag.group("stop").equals(",") && !runsOn ? "." : tag.group("stop"))
        .append(tag.group("pause") != null ? " " : tag.group("mark"))
        .append(acts ? " " + name + " was " : "")
        .append(paragraph.substring(tag.end()));
  }

  private static String talkiestPart(String wrapped, int characters) {
    String book = wrapped.replace("\r", "").replaceAll("(?<=\\S) *\n *(?=\\S)", " ");
    List<Integer> tags = TAG.matcher(book).results().map(MatchResult::start).toList();
    int first =
        tags.stream()
            .max(
                Comparator.comparingLong(
                    from ->
                        tags.stream().filter(at -> at >= from && at < from + characters).count()))
            .map(at -> book.lastIndexOf("\n\n", at) + 1)
            .orElse(book.length());
    String part = book.substring(first, Math.min(book.length(), first + characters));
    return part.substring(0, part.lastIndexOf("\n\n") + 1).strip();
  }
}
