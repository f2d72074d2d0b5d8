package org.longcoref.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.message.Spacing;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** Divides a book by its headings. A text that shows no sign of being one has no sections. */
final class Sections {
  private static final String NUMBER =
      "(?:\\d{1,3}|[IVXLC]{1,8}|(?i:(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine|twen|for)t(?:een|y|ie)(?:th)?(?:-\\w++)?|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|last)))";
  private static final Pattern CHAPTER =
      Pattern.compile(
          "[#*_ ]*+(?:(?:CHAPTER|Chapter|CHAP\\.|BOOK|Book|PART|Part|VOLUME|Volume|STAVE|Stave|LETTER|Letter|ACT|Act|ADVENTURE) "
              + NUMBER
              + "\\b(?! \\p{Ll}).*|(?i:prologue|epilogue)\\b.{0,60}|(?:\\d{1,3}|[IVXLC]{1,8})\\.?|[IVXLC]{1,8}\\. \\p{Lu}.*)");
  private static final Pattern FIRST =
      Pattern.compile("(?i)\\W*+(?:\\S++ )?(?:the )?(?:0*+1|i|one|first|prologue)\\b");
  private static final Pattern FRONT =
      Pattern.compile(
          "(?i)[#*_ ]*+(?:table of )?(?:contents|(?:\\w++['’]s )?(?:preface|introduction|note)|foreword|dedication|(?:list of )?illustrations)\\b.{0,40}");
  private static final Pattern BACK =
      Pattern.compile(
          "(?i)[#*_ \\[]*+(?:transcriber['’]?s notes?|footnotes|endnotes|about the author|acknowledge?ments)\\b.{0,20}");
  private static final Pattern CREDIT =
      Pattern.compile(
          "(?im)^\\W*+(?:by|author:|translated by|produced by|illustrated by)(?:\\s|$)");
  private static final Pattern GUTENBERG_START =
      Pattern.compile("(?i)\\*{3} ?START OF .{0,20}PROJECT GUTENBERG");
  private static final Pattern GUTENBERG_END =
      Pattern.compile("(?i)(?:\\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG");
  private static final int LONGEST_HEADING = 30;

  /**
   * A heading that another follows sooner is a line of the contents, or of a part above its first
   * chapter.
   */
  private static final int SHORTEST_CHAPTER = 80;

  private final Document document;
  private final Paragraphs paragraphs;
  private int first;
  private int end;

  private Sections(Document document, Paragraphs paragraphs) {
    this.document = document;
    this.paragraphs = paragraphs;
    this.end = paragraphs.count();
  }

  /** In order. Together they cover every word, or there are none. */
  static List<Section> of(Document document, Paragraphs paragraphs) {
    return new Sections(document, paragraphs).find();
  }

  private List<Section> find() {
    for (int paragraph = 0; paragraph < end; paragraph++) {
      if (GUTENBERG_START.matcher(opening(paragraph)).lookingAt()) {
        first = paragraph + 1;
      } else if (paragraph > first && GUTENBERG_END.matcher(opening(paragraph)).lookingAt()) {
        end = paragraph;
      }
    }
    List<Integer> headings =
        IntStream.range(first, end).filter(paragraph -> is(CHAPTER, paragraph)).boxed().toList();
    List<Integer> starts = new ArrayList<>();
    for (int at = 0; at < headings.size(); at++) {
      int next = at + 1 < headings.size() ? headings.get(at + 1) : end;
      if (wordOf(next) - wordOf(headings.get(at)) >= SHORTEST_CHAPTER
          && !(starts.isEmpty() && endsTheContents(headings.get(at)))) {
        starts.add(headings.get(at));
      }
    }
    if (starts.size() < 2) {
      starts.clear();
    }
    int body = bodyStart(starts.isEmpty() ? end : starts.get(0), !starts.isEmpty());
    if (body == 0 && starts.isEmpty() && end == paragraphs.count()) {
      return List.of();
    }
    int lastStart = starts.isEmpty() ? body : starts.get(starts.size() - 1);
    end =
        IntStream.range(lastStart + 1, end)
            .filter(paragraph -> is(BACK, paragraph))
            .findFirst()
            .orElse(end);
    List<Section> sections = new ArrayList<>();
    add(sections, 0, body, Section.Kind.FRONT_MATTER, null);
    add(sections, body, starts.isEmpty() ? end : starts.get(0), Section.Kind.CHAPTER, null);
    for (int at = 0; at < starts.size(); at++) {
      add(
          sections,
          starts.get(at),
          at + 1 < starts.size() ? starts.get(at + 1) : end,
          Section.Kind.CHAPTER,
          titleAt(starts.get(at)));
    }
    add(sections, end, paragraphs.count(), Section.Kind.BACK_MATTER, null);
    return sections;
  }

  /** The last line of the contents seems to head whatever lies between it and the first chapter. */
  private boolean endsTheContents(int heading) {
    return heading > first
        && is(CHAPTER, heading - 1)
        && !FIRST.matcher(opening(heading)).lookingAt();
  }

  /** Prose before the first chapter is the story's, unless it is headed as a preface. */
  private int bodyStart(int firstChapter, boolean hasChapters) {
    int prose =
        IntStream.range(first, firstChapter).filter(this::isProse).findFirst().orElse(firstChapter);
    if (hasChapters) {
      boolean prefaced =
          IntStream.range(first, firstChapter)
              .anyMatch(
                  paragraph ->
                      is(FRONT, paragraph)
                          && !opening(paragraph).toLowerCase(Locale.ROOT).contains("contents"));
      return prefaced || wordOf(firstChapter) - wordOf(prose) < 10 * SHORTEST_CHAPTER
          ? firstChapter
          : prose;
    }
    // A reporter's byline is part of the story, and has no such mark above it.
    return first == 0
        ? 0
        : IntStream.range(first, prose)
                .filter(paragraph -> CREDIT.matcher(opening(paragraph)).find())
                .max()
                .orElse(first - 1)
            + 1;
  }

  private boolean isProse(int paragraph) {
    Span words = paragraphs.get(paragraph);
    return words.length() > LONGEST_HEADING
        && !CHAPTER.matcher(opening(paragraph)).matches()
        && !CREDIT.matcher(opening(paragraph)).lookingAt()
        && 2
                * IntStream.rangeClosed(words.first(), words.last())
                    .filter(
                        word -> Character.isLowerCase(document.text().charAt(document.begin(word))))
                    .count()
            > words.length();
  }

  /** With the line below it, if that is a name for the chapter. */
  private String titleAt(int heading) {
    String below =
        heading + 1 < end && paragraphs.get(heading + 1).length() < LONGEST_HEADING / 2
            ? opening(heading + 1)
            : "";
    boolean names =
        paragraphs.get(heading).length() <= 3
            && below.matches("[\\p{Lu}_][^\"“‘]*")
            && (below.equals(below.toUpperCase(Locale.ROOT)) || below.matches(".*\\p{L}"));
    return (opening(heading) + (names ? " " + below : "")).replaceAll("^[#*_ ]++|[*_]", "");
  }

  private boolean is(Pattern heading, int paragraph) {
    return paragraphs.get(paragraph).length() <= LONGEST_HEADING
        && heading.matcher(opening(paragraph)).matches();
  }

  private String opening(int paragraph) {
    Span words = paragraphs.get(paragraph);
    int begin = document.begin(words.first());
    return Spacing.oneLine(
        document.text().substring(begin, Math.min(document.end(words.last()), begin + 200)));
  }

  private int wordOf(int paragraph) {
    return paragraph == paragraphs.count()
        ? document.wordCount()
        : paragraphs.get(paragraph).first();
  }

  private void add(
      List<Section> sections, int from, int to, Section.Kind kind, @Nullable String title) {
    if (from < to) {
      sections.add(new Section(new Span(wordOf(from), wordOf(to) - 1), kind, title));
    }
  }
}
