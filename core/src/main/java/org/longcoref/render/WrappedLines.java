package org.longcoref.render;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells the line ends that wrapping made from those that the author meant, as in verse, lists,
 * addresses and code.
 */
final class WrappedLines {
  private static final int SHORTEST_FULL_LINE = 45;

  private static final Pattern LINE = Pattern.compile("(\\h*+)(\\S[^\\r\\n]*+)");
  private static final Pattern LIKE_CODE =
      Pattern.compile("[{};]\\h*+$|^(?:[-*•]|\\d++[.)])\\h|\\S\\h{3,}\\S");

  private WrappedLines() {}

  /** The offsets at which a line goes on with the one above it. */
  static BitSet in(String text) {
    BitSet joined = new BitSet();
    List<MatchResult> paragraph = new ArrayList<>();
    for (Matcher line = LINE.matcher(text); line.find(); ) {
      if (!paragraph.isEmpty()
          && !text.substring(paragraph.get(paragraph.size() - 1).end(), line.start())
              .matches("\\r*+\\n|\\r")) {
        join(paragraph, joined);
        paragraph.clear();
      }
      paragraph.add(line.toMatchResult());
    }
    join(paragraph, joined);
    return joined;
  }

  private static void join(List<MatchResult> lines, BitSet joined) {
    List<MatchResult> later = lines.stream().skip(1).toList();
    long lowerCase =
        later.stream()
            .filter(
                line ->
                    line.group(2)
                        .codePoints()
                        .filter(Character::isLetter)
                        .limit(1)
                        .anyMatch(letter -> !Character.isUpperCase(letter)))
            .count();
    int width = lines.stream().mapToInt(line -> line.group().length()).max().orElse(0);
    // Prose may have a name at the start of a line or two, but verse has a capital on each.
    boolean prose =
        4 * lowerCase > later.size()
            || (later.size() <= 2
                && !later.isEmpty()
                && lines.get(0).group().length() >= 60
                && width <= 80
                && !lines.get(0).group().matches(".*[.?!,;:][\"”’']?\\h*"));
    boolean code =
        2 * lines.stream().filter(line -> LIKE_CODE.matcher(line.group(2)).find()).count()
            > lines.size() + 1;
    for (int at = 1; prose && !code && at < lines.size(); at++) {
      MatchResult above = lines.get(at - 1);
      MatchResult line = lines.get(at);
      int firstWord = (line.group(2) + " ").indexOf(' ');
      boolean full = above.group().length() + firstWord >= Math.max(SHORTEST_FULL_LINE, width - 20);
      joined.set(
          line.start(2),
          full && (at == 1 || line.group(1).length() <= above.group(1).length() + 1));
    }
  }
}
