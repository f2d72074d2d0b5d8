package org.longcoref.text;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a line as the label of a turn, in the layouts of chat logs, transcripts, plays and e-mail.
 */
final class Labels {
  private static final String PART = "[\\p{L}\\p{M}\\p{N}.'’_-]{0,30}+";
  private static final String PROPER =
      "\\p{Lu}"
          + PART
          + "(?:\\h(?:(?:van|von|de|of|the)\\h)?[\\p{Lu}\\p{N}]"
          + PART
          + "(?!:\\d)){0,3}";
  private static final String NAME = "(?<name>" + PROPER + ")";
  private static final String ANY_NAME = "(?<name>" + PROPER + "|\\p{Ll}" + PART + ")";
  private static final String CLOCK = "\\d{1,2}:\\d[\\d:.]{1,8}(?:\\h?[AaPp][Mm])?";
  private static final String STAMP =
      "(?:[\\[(]?(?:\\d[\\d/.-]{5,9},?\\h)?\\d[\\d:.]{2,11}(?:\\h?[AaPp][Mm])?[\\])]?\\h{1,4}(?:-\\h)?)";
  private static final String ASIDE = "(?:\\h?[(\\[][^()\\[\\]]{1,40}[)\\]])?";

  /** Earlier layouts are tried first. */
  enum Layout {
    MAIL("(?:>\\h?){0,9}From:\\h++\"?(?<name>[\\p{L}][^<\\[\"]{0,60}?)\"?\\h*+(?:[<\\[].*+)?$"),
    REPLY(
        "(?:>\\h?){0,9}On\\h.{6,50}?\\d(?:\\h?[AaPp][Mm])?,?\\h(?![AP]M)"
            + NAME
            + "\\h(?:<[^>]{1,80}>\\h)?wrote:\\h*+$"),
    VOICE("<v(?:\\.[\\w.]{1,40})?\\h(?<name>[^<>]{1,60})>"),
    MEETING_CHAT(STAMP + "From\\h++" + NAME + "(?:\\h++to\\h[^:]{1,60})?\\h?:"),
    TIMED(
        "\\[?(?<name>"
            + PROPER
            + "|\\p{Lu}"
            + PART
            + ",\\h\\p{Lu}"
            + PART
            + ")]?"
            + ASIDE
            + "\\h{1,12}[\\[(]?"
            + CLOCK
            + "[)\\]]?\\h*+$"),
    AFTER_TIME("\\[" + CLOCK + "]\\h" + NAME + "\\h*+$"),
    NICK(STAMP + "?<[@+]?" + ANY_NAME + ">\\h"),
    COLON(STAMP + "?(?:\\*\\*)?" + ANY_NAME + ASIDE + "(?:\\*\\*)?\\h?:(?:\\*\\*)?(?:\\h|$)"),
    PLAY(
        "(?<name>(?:(?:MRS?|DR|ST)\\.\\h)?\\p{Lu}[\\p{Lu}\\p{M}'’-]{1,24}+(?:\\h\\p{Lu}[\\p{Lu}\\p{M}'’-]{1,24}+){0,2})"
            + ASIDE
            + "(?:\\.(?:\\h|$)|\\h*+$)");

    private final Pattern pattern;

    Layout(String regex) {
      pattern = Pattern.compile("\\h{0,40}+" + regex);
    }

    /** Nothing but a message or a caption is written so. */
    boolean isSure() {
      return this == MAIL || this == REPLY || this == VOICE || this == MEETING_CHAT;
    }
  }

  /** With the offsets of the name, and of the words after the label. */
  record Found(Layout layout, String speaker, int name, int speech) {}

  private static final Pattern NEXT_HEADER =
      Pattern.compile("\\R[>\\h]*+(?:To|Sent|Date|Subject|Cc):");
  private static final Pattern AFTER_ANY_LABEL = Pattern.compile("\\h*+[:(*]");
  private static final Pattern AFTER_OPENING_LABEL =
      Pattern.compile("(?m)\"?\\h*+(?:[>\\]<\\[]|$|\\d+:\\d|wrote:|to\\h[^:\\n]{1,60}:)");

  /** Room for a time stamp and markup. */
  private static final int MOST_WORDS_BEFORE = 8;

  private final String text;
  private final Map<Layout, Matcher> matchers = new EnumMap<>(Layout.class);

  Labels(String text) {
    this.text = text;
  }

  @Nullable Found on(int begin, int end) {
    for (Layout layout : Layout.values()) {
      Matcher label = matchers.computeIfAbsent(layout, unused -> layout.pattern.matcher(text));
      if (label.region(begin, end).lookingAt()
          && (layout != Layout.MAIL
              || NEXT_HEADER.matcher(text).region(end, text.length()).lookingAt())) {
        return new Found(layout, label.group("name"), label.start("name"), label.end());
      }
    }
    return null;
  }

  /** The words of a speaker's name, where they open a sentence as its label. */
  static @Nullable Span in(Document document, Span sentence, String speaker) {
    String text = document.text();
    for (int first = sentence.first();
        first <= Math.min(sentence.last(), sentence.first() + MOST_WORDS_BEFORE);
        first++) {
      if (text.startsWith(speaker, document.begin(first))) {
        int end = document.begin(first) + speaker.length();
        int last = first;
        while (last < sentence.last() && document.end(last) < end) {
          last++;
        }
        boolean inPlay =
            text.startsWith(".", end)
                && speaker.length() > 1
                && speaker.equals(speaker.toUpperCase(Locale.ROOT));
        boolean isLabel =
            AFTER_ANY_LABEL.matcher(text).region(end, text.length()).lookingAt()
                || (first == sentence.first()
                    && (inPlay
                        || AFTER_OPENING_LABEL
                            .matcher(text)
                            .region(end, text.length())
                            .lookingAt()));
        return isLabel && (document.end(last) == end || (inPlay && document.end(last) == end + 1))
            ? new Span(first, last)
            : null;
      }
      if (Character.isLowerCase(text.charAt(document.begin(first)))
          && document.end(first) - document.begin(first) > 2) {
        return null;
      }
    }
    return null;
  }
}
