package org.longcoref.resolve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.longcoref.mention.Links;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;

/** GAP's passages, in each of which one pronoun is known to mean one of two names, or neither. */
record Gap(Map<Document, List<String>> rows) {
  // The columns of a word; its offset comes next, and for a name then whether it is meant.
  private static final int PRONOUN = 2;
  private static final List<Integer> NAMES = List.of(4, 7);

  static Gap read(Path file, int passages) throws IOException {
    Map<Document, List<String>> rows = new LinkedHashMap<>();
    Files.readAllLines(file).stream()
        .skip(1)
        .limit(passages)
        .map(line -> List.of(line.split("\t", -1)))
        .forEach(row -> rows.put(Splitter.split(row.get(0), row.get(1)), row));
    return new Gap(rows);
  }

  /** A pronoun that means neither name, and is given to neither, cannot be judged. */
  void judge(Map<Document, Linked> linked, Trial.Verdicts verdicts) {
    rows.forEach(
        (document, row) -> {
          Linked.Settled settled = linked.get(document).settle(Trial.OPTIONS);
          Links links = settled.links();
          int pronoun = mentionAt(links, row, PRONOUN);
          if (pronoun < 0 || !links.get(pronoun).form().isPronoun()) {
            return;
          }
          List<Boolean> truth =
              NAMES.stream().map(name -> row.get(name + 2).equals("TRUE")).toList();
          List<Boolean> given =
              NAMES.stream()
                  .map(name -> mentionAt(links, row, name))
                  .map(name -> name >= 0 && links.entityOf(name) == links.entityOf(pronoun))
                  .toList();
          if (truth.contains(true) || given.contains(true)) {
            verdicts.accept(settled.confidence(), pronoun, given.equals(truth));
          }
        });
  }

  /** The overlapping mention whose ends are nearest, or -1. */
  private static int mentionAt(Links links, List<String> row, int column) {
    int begin = Integer.parseInt(row.get(column + 1));
    int end = begin + row.get(column).length();
    IntUnaryOperator beginOf = mention -> links.document().begin(links.get(mention).span().first());
    IntUnaryOperator endOf = mention -> links.document().end(links.get(mention).span().last());
    return IntStream.range(0, links.size())
        .filter(mention -> beginOf.applyAsInt(mention) < end && begin < endOf.applyAsInt(mention))
        .boxed()
        .min(
            Comparator.comparingInt(
                mention ->
                    Math.abs(beginOf.applyAsInt(mention) - begin)
                        + Math.abs(endOf.applyAsInt(mention) - end)))
        .orElse(-1);
  }
}
