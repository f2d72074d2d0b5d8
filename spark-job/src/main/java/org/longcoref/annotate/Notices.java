package org.longcoref.annotate;

import static org.longcoref.message.Plural.count;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.longcoref.cast.Cast;
import org.longcoref.message.Terminal;
import org.longcoref.model.Hardware;
import org.longcoref.plan.Survey;
import org.longcoref.run.UnitReport;

/** What a run says on its way. */
record Notices(Request request, PrintWriter messages) {
  private static final int UNMATCHED_SHOWN = 20;

  void skippedFiles() {
    Map<String, List<String>> byReason = new TreeMap<>();
    request
        .corpus()
        .skipped()
        .forEach(
            file ->
                byReason.computeIfAbsent(file.reason(), r -> new ArrayList<>()).add(file.path()));
    byReason.forEach(
        (reason, paths) ->
            messages.printf(
                "Skipped %s (%s)%s %s%n",
                count(paths.size(), "file", "files"),
                reason,
                paths.size() == 1 ? ":" : ", such as",
                Terminal.safe(paths.get(0))));
  }

  void guessedCharsets(Survey survey) {
    survey
        .guessedCharsets()
        .forEach(
            (charset, files) ->
                messages.printf(
                    "Took %s for %s. If that is wrong, give --encoding.%n",
                    count(files, "file", "files"), charset));
  }

  void annotating(Survey survey, @Nullable Hardware here) {
    messages.printf(
        "Annotating %s, about %s, with %s%s.%n",
        count(survey.records(), "document", "documents"),
        count(survey.words(), "word", "words"),
        request.model().config().name(),
        here == null ? "" : " on " + here.description());
  }

  void unmatchedCast(List<UnitReport> reports) {
    List<Cast.Member> unmatched =
        request
            .options()
            .cast()
            .outside(
                reports.stream()
                    .flatMap(report -> report.castRows().stream())
                    .collect(Collectors.toSet()));
    if (!unmatched.isEmpty()) {
      messages.printf(
          "%s of the cast matched nothing: %s%s.%n",
          count(unmatched.size(), "row", "rows"),
          unmatched.stream()
              .limit(UNMATCHED_SHOWN)
              .map(
                  member ->
                      "%s (row %d)".formatted(Terminal.shortened(member.name(), 40), member.row()))
              .collect(Collectors.joining(", ")),
          unmatched.size() > UNMATCHED_SHOWN ? " and more" : "");
    }
  }
}
