package org.longcoref.corpus;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;
import org.longcoref.text.Turn;

/**
 * What is said in SubRip or WebVTT subtitles: a paragraph for each turn, with no times and no tags.
 */
final class SubtitleText {
  private static final Pattern CUE = Pattern.compile("(?m)^\\h*+[\\d:.,]{5,12}\\h++-->.*+\\R");
  private static final Pattern CUE_END = Pattern.compile("(?:\\r\\n|\\n|\\r(?!\\n))\\h*+\\R");
  private static final Pattern VOICE = Pattern.compile("<v(?:\\.[\\w.]++)?\\h([^<>]{1,60})>");
  private static final Pattern TAG =
      Pattern.compile("</?[\\w:.]++[^<>]{0,200}>|\\{\\\\[^}]{0,200}}");
  private static final Pattern LABEL =
      Pattern.compile(
          "(\\p{Lu}[\\p{L}\\p{M}.'’-]*+(?:\\h[\\p{Lu}\\p{N}][\\p{L}\\p{M}\\p{N}.'’-]*+){0,3}):\\h");
  private static final Pattern DASH = Pattern.compile("^(?:[-–—]|>>)\\h*+");
  private static final Pattern SENTENCE_END = Pattern.compile("[.?!…)\\]♪][\"”’]?$");

  /** A line, and the name before it if it has one. */
  private record Line(
      @Nullable String speaker, String words, boolean beginsTurn, boolean beginsCue) {}

  private SubtitleText() {}

  static InputRecord read(String id, String source, String file) {
    List<Line> lines = linesOf(file);
    // Where only a few lines are named, a name says nothing of the cues after its own.
    boolean named =
        2 * lines.stream().filter(line -> line.speaker != null).count()
            >= lines.stream().filter(Line::beginsCue).count();
    StringBuilder text = new StringBuilder();
    List<Turn> turns = new ArrayList<>();
    String speaking = null;
    boolean ended = true;
    for (Line line : lines) {
      boolean another =
          line.speaker != null
              ? !line.speaker.equals(speaking)
              : line.beginsTurn || (!named && line.beginsCue && ended);
      if (another || text.isEmpty()) {
        text.append(text.isEmpty() ? "" : "\n\n");
        speaking = line.speaker;
        turns.add(new Turn(text.length(), Objects.toString(speaking, "")));
        text.append(speaking != null ? speaking + ": " : "— ");
      } else {
        text.append(' ');
      }
      text.append(line.words);
      ended = SENTENCE_END.matcher(line.words).find();
    }
    return InputRecord.of(id, source, text.toString(), new Markup.Speakers(turns));
  }

  private static List<Line> linesOf(String file) {
    List<Line> lines = new ArrayList<>();
    Matcher end = CUE_END.matcher(file);
    for (MatchResult cue : CUE.matcher(file).results().toList()) {
      int last = end.find(cue.start()) ? Math.max(cue.end(), end.start()) : file.length();
      boolean first = true;
      for (String written :
          file.substring(cue.end(), last)
              .lines()
              .takeWhile(line -> !line.contains("-->"))
              .toList()) {
        String plain = Parser.unescapeEntities(TAG.matcher(written).replaceAll(""), false).strip();
        String words = DASH.matcher(plain).replaceFirst("");
        Matcher voice = VOICE.matcher(written);
        Matcher label = LABEL.matcher(words);
        if (voice.find()) {
          lines.add(new Line(voice.group(1).strip(), words, true, first));
        } else if (label.lookingAt()) {
          lines.add(new Line(label.group(1), words.substring(label.end()), true, first));
        } else if (!words.isEmpty()) {
          lines.add(new Line(null, words, !words.equals(plain), first));
        }
        first = false;
      }
    }
    return lines;
  }
}
