package org.longcoref.annotate;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.plan.Survey;
import org.longcoref.run.Manifest;
import org.longcoref.update.Tally;

/** What a run puts up with in its input. The command's flags explain each part. */
public record Tolerance(
    boolean keepGoing, @Nullable ErrorLimit maxErrors, boolean allowEmpty, boolean allowShrink) {
  /** Before any work is done, and with only the rejections that reading shows. */
  void check(Survey survey) {
    if (!allowEmpty) {
      survey.refuseIfEmpty();
    }
    survey.refuseIfAllFail();
    if (!keepGoing) {
      if (maxErrors == null) {
        survey.refuseIfMostFail();
      }
      survey.refuseIfMisread();
    }
    checkErrors(survey.rejected(), survey.records(), "The first is " + survey.firstRejection());
  }

  void check(Manifest.Counts counts) {
    checkErrors(
        counts.errorsByReason(),
        counts.documents() + counts.errors(),
        "The errors table says why. Repeat the command with a higher limit to accept them.");
  }

  /** Documents in damaged parts cannot be compared, but the manifest still counts them. */
  void check(Tally tally, Manifest earlier) {
    long before = Math.max(tally.documentsBefore(), earlier.counts().documents());
    checkShrinking(before, Math.max(tally.changes().removed(), before - tally.documents()));
    check(tally);
  }

  void check(Tally tally) {
    checkErrors(
        tally.rejected(), tally.documents() + total(tally.rejected()), "Nothing was changed.");
  }

  /** An unmounted disk looks like a corpus that has lost its documents. */
  void checkShrinking(long before, long removed) {
    if (!allowShrink && 2 * removed > before) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "The update would remove %,d of the run's %,d documents, so nothing was changed. Check that all of the input is there; if it is, add --allow-shrink.",
              removed,
              before));
    }
  }

  private void checkErrors(Map<String, Long> byReason, long read, String more) {
    long rejected = total(byReason);
    if (maxErrors != null && maxErrors.isPassedBy(rejected, read)) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "Too many rejections for --max-errors %s: %,d of %,d documents (%s). %s",
              maxErrors.typed(),
              rejected,
              read,
              Survey.byReason(byReason),
              more));
    }
  }

  private static long total(Map<String, Long> byReason) {
    return byReason.values().stream().mapToLong(Long::longValue).sum();
  }
}
