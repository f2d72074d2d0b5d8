package org.longcoref.plan;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.longcoref.BadInputException;
import org.longcoref.corpus.InputRecord;
import org.longcoref.corpus.KeptColumns;
import org.longcoref.input.Rejection;
import org.longcoref.message.Plural;
import org.longcoref.message.Terminal;

/**
 * What one pass over the corpus learns. It keeps sums by bucket and nothing by document, so the
 * driver's memory does not grow with the corpus.
 */
public final class Survey implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Fewer failures than this are cheap to list in errors, and say little about the call. */
  private static final int MANY_FAILURES = 20;

  public final long[] weights = new long[Records.BUCKETS];
  public final long[] digests = new long[Records.BUCKETS];
  private final TreeMap<String, Long> rejected = new TreeMap<>();
  private final TreeMap<String, BitSet> filesByGuess = new TreeMap<>();
  private final BitSet idsWithinFiles = new BitSet();
  private final TreeSet<String> columns = new TreeSet<>();
  private long records;
  private int longestLength;
  private String longestSource = "";
  private String wrongQuoting = "";
  private long firstRejectedOrder = Long.MAX_VALUE;
  private String firstRejection = "";

  public static Survey of(JavaRDD<InputRecord> corpus) {
    if (corpus.getNumPartitions() == 0) {
      return new Survey();
    }
    return corpus
        .mapPartitions(
            partition -> {
              Survey survey = new Survey();
              partition.forEachRemaining(survey::add);
              return List.of(survey).iterator();
            })
        .treeReduce(Survey::merge, corpus.getNumPartitions() > 1000 ? 3 : 2);
  }

  void add(InputRecord record) {
    int bucket = Records.bucket(record);
    weights[bucket] += Records.weight(record);
    digests[bucket] += Records.digest(record);
    records++;
    columns.addAll(KeptColumns.parse(record.columns()).keySet());
    InputRecord.Origin origin = Objects.requireNonNull(record.origin());
    idsWithinFiles.set(Records.bucketWithinFile(record, origin.file()));
    noteLength(record.text().length(), record.source());
    if (Rejection.Reason.WRONG_QUOTING.toString().equals(record.reason())) {
      wrongQuoting = Objects.requireNonNull(record.message());
    }
    if (origin.guessedCharset() != null) {
      filesTakenFor(origin.guessedCharset()).set(origin.file());
    }
    if (record.isRejected()) {
      rejected.merge(Objects.requireNonNull(record.reason()), 1L, Long::sum);
      noteRejection(record.order(), explain(record));
    }
  }

  Survey merge(Survey other) {
    for (int bucket = 0; bucket < Records.BUCKETS; bucket++) {
      weights[bucket] += other.weights[bucket];
      digests[bucket] += other.digests[bucket];
    }
    records += other.records;
    columns.addAll(other.columns);
    idsWithinFiles.or(other.idsWithinFiles);
    noteLength(other.longestLength, other.longestSource);
    wrongQuoting = wrongQuoting.isEmpty() ? other.wrongQuoting : wrongQuoting;
    other.filesByGuess.forEach((charset, files) -> filesTakenFor(charset).or(files));
    other.rejected.forEach((reason, count) -> rejected.merge(reason, count, Long::sum));
    noteRejection(other.firstRejectedOrder, other.firstRejection);
    return this;
  }

  public long records() {
    return records;
  }

  /** Duplicates are still among them. */
  public long accepted() {
    return records - failures();
  }

  public long words() {
    return Arrays.stream(weights).sum();
  }

  public String digest() {
    return HexFormat.of().toHexDigits(Arrays.stream(digests).sum());
  }

  /** Where the longest document is, and how long; empty if none has any text. */
  public String longest() {
    return longestLength == 0
        ? ""
        : Terminal.safe(longestSource)
            + ", of "
            + Plural.count(longestLength, "character", "characters");
  }

  /** A rejected record's message, with its source. */
  public static String explain(InputRecord rejected) {
    String message = Objects.requireNonNull(rejected.message());
    return Terminal.safe(
        message.startsWith(rejected.source()) ? message : rejected.source() + ": " + message);
  }

  public Map<String, Long> rejected() {
    return Collections.unmodifiableMap(rejected);
  }

  public String firstRejection() {
    return firstRejection;
  }

  /** A row may lack a column, and so may a whole file. If all do, it is mistyped. */
  public void refuseIfNoneHas(List<String> keptColumns) {
    for (String column : keptColumns) {
      if (accepted() > 0 && !columns.contains(column)) {
        throw new BadInputException(
            "--keep-column %s: no row or folder of the input has that column. Check its name; a.b is a nested field."
                .formatted(column));
      }
    }
  }

  public void refuseIfEmpty() {
    if (records == 0) {
      throw new BadInputException(
          "The input holds no documents. Check its files and flags, or add --allow-empty.");
    }
  }

  public void refuseIfAllFail() {
    if (records > 0 && failures() == records) {
      throw nothingToAnnotate(rejected, firstRejection);
    }
  }

  public static BadInputException nothingToAnnotate(Map<String, Long> rejected, String first) {
    return new BadInputException(
        "No document can be annotated (%s). %s".formatted(byReason(rejected), first));
  }

  private long failures() {
    return rejected.values().stream().mapToLong(Long::longValue).sum();
  }

  private void noteLength(int length, String source) {
    if (length > longestLength) {
      longestLength = length;
      longestSource = source;
    }
  }

  /** When most documents fail the call is probably wrong, and hours should not be spent on it. */
  public void refuseIfMostFail() {
    long failures = failures();
    if (wrongQuoting.isEmpty() && failures >= MANY_FAILURES && 2 * failures > records) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "Stopped early: %,d of %,d documents are rejected (%s). Mend the input or its flags, or add --keep-going. The first is %s",
              failures,
              records,
              byReason(rejected),
              Terminal.safe(firstRejection)));
    }
  }

  /** For what the number of rejections does not show. */
  public void refuseIfMisread() {
    // One row of errors stands for all the rest of that file.
    if (!wrongQuoting.isEmpty()) {
      throw new BadInputException(
          "Stopped early: "
              + Terminal.safe(wrongQuoting)
              + " --keep-going leaves out the rest of that file.");
    }
    double ids = distinctIds();
    // The margin keeps a file that holds each document twice on the safe side of the estimate.
    if (records - ids >= MANY_FAILURES && ids < 0.48 * records) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "Stopped early: most ids repeat within their files, with about %,.0f ids among %,d. Name a unique --id-column, add --turns if rows are turns of dialogues, or add --keep-going.",
              ids,
              records));
    }
  }

  public static String byReason(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .map(count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey()))
        .collect(Collectors.joining(", "));
  }

  /** Linear counting (Whang et al., 1990), given up as infinite when few buckets are empty. */
  private double distinctIds() {
    int empty = Records.BUCKETS - idsWithinFiles.cardinality();
    return empty < 1000
        ? Double.POSITIVE_INFINITY
        : Records.BUCKETS * Math.log((double) Records.BUCKETS / empty);
  }

  /** How many files were taken for each character set other than UTF-8. */
  public Map<String, Integer> guessedCharsets() {
    Map<String, Integer> counts = new TreeMap<>();
    filesByGuess.forEach((charset, files) -> counts.put(charset, files.cardinality()));
    return counts;
  }

  private BitSet filesTakenFor(String charset) {
    return filesByGuess.computeIfAbsent(charset, unseen -> new BitSet());
  }

  private void noteRejection(long order, String description) {
    if (order < firstRejectedOrder) {
      firstRejectedOrder = order;
      firstRejection = description;
    }
  }
}
