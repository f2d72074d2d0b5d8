package org.longcoref.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the turns of a dialogue whose lines have {@link Labels}.
 *
 * <p>A wrong speaker does more harm than none, and forms, glossaries and wrapped prose also have
 * lines of that shape. So the text as a whole has to look like talk.
 */
final class Dialogue {
  private static final Pattern CUE =
      Pattern.compile("(?m)^(?:\\h*+\\d++\\h*+\\R)?[\\d:.,]{5,12} --> .*+");
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)\\b(?:i|me|my|we|you|your|hi|hello|thanks|yes)\\b|\\?");
  private static final Pattern STOP = Pattern.compile("[.?!…](?![\\p{L}\\p{N}])");
  private static final Set<String> HEADINGS =
      WordList.of(
          """
          note notes nb ps p.s. warning caution error info debug tip hint example update edit
          from to cc bcc re fwd sent subject date time title author source sources name address
          phone email location place price status type description summary abstract background
          objective method methods result results conclusion conclusions keywords introduction
          chapter part section step figure table image photo scene act day rule item option
          pros cons verdict rating problem solution cause reason topic agenda attendees language
          first second third finally however monday tuesday wednesday thursday friday saturday sunday enter exit exeunt curtain end webvtt book volume
          """);
  private static final int MOST_PARAGRAPHS_PER_TURN = 4;
  private static final int MOST_TITLE_LINES = 2;

  private static final int MOST_LINES_PER_TURN = 25;
  private static final int MOST_LINES_PER_MESSAGE = 200;

  /**
   * A label, with the offsets of its line, of its name and of the words after it.
   *
   * @param number of its line, not counting blank ones
   * @param doubtful whether it could be the middle of a wrapped sentence
   */
  private record Label(
      int number,
      int line,
      int name,
      int speech,
      String speaker,
      Labels.Layout layout,
      boolean doubtful) {}

  private final String text;
  private final List<Label> labels = new ArrayList<>();
  private int lines;
  private int paragraphs;

  private Dialogue(String text) {
    this.text = text;
  }

  /** The turns, each starting at its label; none if the text is not plainly a dialogue. */
  static List<Turn> turnsOf(String text) {
    Dialogue dialogue = new Dialogue(text);
    dialogue.findLabels();
    dialogue.dropDoubtfulLabels();
    return dialogue.isTalk() ? dialogue.turns() : List.of();
  }

  private void findLabels() {
    Labels reader = new Labels(text);
    boolean afterBlank = true;
    boolean midSentence = false;
    int begin = 0;
    while (begin < text.length()) {
      int end = begin;
      int last = ' ';
      boolean mayBeLabel = false;
      int before = ' ';
      for (; end < text.length() && !Characters.isLineEnd(text.charAt(end)); end++) {
        char c = text.charAt(end);
        last = Characters.isSpace(c) || Characters.isCombining(c) ? last : c;
        mayBeLabel |=
            c == ':' || c == '>' || (Character.isUpperCase(c) && Character.isUpperCase(before));
        before = c;
      }
      Labels.Found label = mayBeLabel ? reader.on(begin, end) : null;
      boolean labelled = label != null;
      if (label != null && !isHeading(label.speaker())) {
        labels.add(
            new Label(
                lines,
                begin,
                label.name(),
                label.speech(),
                label.speaker(),
                label.layout(),
                midSentence
                    && (label.layout() == Labels.Layout.COLON
                        || label.layout() == Labels.Layout.PLAY)));
      }
      boolean blank = last == ' ';
      lines += blank ? 0 : 1;
      paragraphs += afterBlank && !blank ? 1 : 0;
      afterBlank = blank;
      midSentence =
          !labelled
              && !text.substring(begin, Math.min(end, begin + 20)).contains("-->")
              && lines > 1
              && (Characters.isWordPart(last) || last == ',');
      begin = end + (text.startsWith("\r\n", end) ? 2 : 1);
    }
  }

  private static boolean isHeading(String name) {
    return HEADINGS.contains(name.toLowerCase(Locale.ROOT).split("\\h", 2)[0]);
  }

  private void dropDoubtfulLabels() {
    // A text keeps to one layout, and within its turns the others are something else.
    Map<Labels.Layout, Long> uses =
        labels.stream()
            .collect(Collectors.groupingBy(Label::layout, TreeMap::new, Collectors.counting()));
    if (uses.keySet().stream().anyMatch(Labels.Layout::isSure)) {
      labels.removeIf(label -> !label.layout().isSure());
      return;
    }
    labels.removeIf(
        label -> !Objects.equals(uses.get(label.layout()), Collections.max(uses.values())));
    // Capitals alone may be a heading or a shout, but those do not recur.
    Map<String, Long> turns =
        labels.stream().collect(Collectors.groupingBy(Label::speaker, Collectors.counting()));
    if (2 * labels.stream().filter(label -> turns.getOrDefault(label.speaker(), 0L) > 1).count()
        < labels.size()) {
      labels.removeIf(label -> label.layout() == Labels.Layout.PLAY);
    }
    Set<String> certain = new HashSet<>();
    labels.stream().filter(label -> !label.doubtful()).forEach(l -> certain.add(l.speaker()));
    labels.removeIf(label -> !certain.contains(label.speaker()));
    // A word in lower case is a user name only in a log, where nearly every line has one.
    if (labels.size() < 0.8 * lines) {
      labels.removeIf(label -> Character.isLowerCase(label.speaker().codePointAt(0)));
    }
  }

  private boolean isTalk() {
    if (!labels.isEmpty() && labels.get(0).layout().isSure()) {
      // One e-mail that a book prints does not make the rest of the book its text.
      return labels.size() * MOST_LINES_PER_MESSAGE >= lines;
    }
    long speakers = labels.stream().map(Label::speaker).distinct().count();
    if (speakers < 2
        || labels.size() * MOST_PARAGRAPHS_PER_TURN < paragraphs
        || labels.size() * MOST_LINES_PER_TURN < lines) {
      return false;
    }
    int addressing = 0;
    int spoken = 0;
    for (int turn = 0; turn < labels.size(); turn++) {
      int begin = labels.get(turn).speech();
      int end = turn + 1 < labels.size() ? labels.get(turn + 1).line() : text.length();
      boolean addresses = ADDRESS.matcher(text).region(begin, end).find();
      addressing += addresses ? 1 : 0;
      spoken += addresses || STOP.matcher(text).region(begin, end).find() ? 1 : 0;
    }
    boolean someoneSpeaksAgain = speakers < labels.size();
    boolean opensTheText = labels.get(0).number() <= MOST_TITLE_LINES;
    return 2 * spoken >= labels.size()
        && (someoneSpeaksAgain || (opensTheText && 2 * addressing >= labels.size()));
  }

  private List<Turn> turns() {
    List<Turn> turns = new ArrayList<>();
    for (Label label : labels) {
      // Nobody says the time stamp before a name.
      turns.add(new Turn(label.line(), ""));
      turns.add(new Turn(label.name(), label.speaker()));
    }
    return text.contains(" --> ") ? withoutCues(turns) : turns;
  }

  /** Nor the times of a caption. */
  private List<Turn> withoutCues(List<Turn> labelled) {
    NavigableMap<Integer, String> speakers = new TreeMap<>();
    labelled.forEach(turn -> speakers.put(turn.begin(), turn.speaker()));
    for (MatchResult cue : CUE.matcher(text).results().toList()) {
      Map.Entry<Integer, String> speaking = speakers.floorEntry(cue.start());
      speakers.put(cue.start(), "");
      speakers.putIfAbsent(cue.end(), speaking == null ? "" : speaking.getValue());
    }
    return speakers.entrySet().stream()
        .map(turn -> new Turn(turn.getKey(), turn.getValue()))
        .toList();
  }
}
