package org.longcoref.udf;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.message.Terminal;
import org.longcoref.model.WordLimit;
import org.longcoref.resolve.Resolution;
import org.longcoref.rewrite.Edit;
import org.longcoref.rewrite.RewriteOptions;
import org.longcoref.rewrite.Rewriter;
import org.longcoref.tables.ClusterRows;
import org.longcoref.tables.EditRows;
import org.longcoref.tables.QuotationRows;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;
import org.longcoref.text.Turn;

/** Appends to each row what is found in its text, or why nothing is. */
record RowAnnotation(
    Annotator annotator,
    TextField text,
    @Nullable TextField speakers,
    RewriteOptions rewriting,
    List<Added> added)
    implements MapPartitionsFunction<Row, Row> {
  /** Stands in for a text that is not resolved, so that its row keeps its place. */
  private static final Document NOTHING = Splitter.split("", "");

  private record Item(Row row, @Nullable Document document, @Nullable String error) {}

  @Override
  public Iterator<Row> call(Iterator<Row> rows) {
    return map(
        annotator.annotate(
            map(rows, this::item),
            item -> Objects.requireNonNullElse(item.document, NOTHING),
            words -> {}),
        done -> append(done.item(), done.resolution()));
  }

  private Item item(Row row) {
    List<String> texts = text.in(row);
    if (texts == null) {
      return new Item(row, null, null);
    }
    List<String> names =
        speakers == null ? List.of() : Objects.requireNonNullElse(speakers.in(row), List.of());
    if (names.size() > 1 && names.size() != texts.size()) {
      return refused(
          row,
          texts,
          "has %d speakers for %d texts. Give one, or one for each."
              .formatted(names.size(), texts.size()));
    }
    List<Turn> turns = new ArrayList<>();
    for (int at = 0, begin = 0;
        at < texts.size() && !names.isEmpty();
        begin += texts.get(at++).length() + Turn.BETWEEN.length()) {
      turns.add(new Turn(begin, names.get(at % names.size()).strip()));
    }
    String whole = String.join(Turn.BETWEEN, texts);
    Document document =
        turns.isEmpty() ? Splitter.split("", whole) : Splitter.split("", whole, turns);
    String complaint = WordLimit.complaint(document.wordCount());
    return complaint == null ? new Item(row, document, null) : refused(row, texts, complaint);
  }

  private Item refused(Row row, List<String> texts, String complaint) {
    if (!added.contains(Added.ERROR)) {
      throw new BadInputException(
          "The text that begins \"%s\" %s Or set errorCol, to go on without it."
              .formatted(
                  Terminal.shortened(StringUtils.left(String.join(" ", texts), 200), 40),
                  complaint));
    }
    return new Item(row, null, "The text " + complaint);
  }

  private Row append(Item item, Resolution resolution) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < item.row.size(); column++) {
      values.add(item.row.get(column));
    }
    Document document = item.document;
    List<Edit> edits =
        document != null && (added.contains(Added.RESOLVED) || added.contains(Added.EDITS))
            ? Rewriter.edits(document, resolution.clusters(), resolution.quotations(), rewriting)
            : List.of();
    for (Added column : added) {
      values.add(
          column == Added.ERROR
              ? item.error
              : document == null ? null : valueOf(column, document, resolution, edits));
    }
    return RowFactory.create(values.toArray());
  }

  private static @Nullable Object valueOf(
      Added column, Document document, Resolution resolution, List<Edit> edits) {
    return switch (column) {
      case CLUSTERS ->
          resolution.clusters().stream().map(one -> ClusterRows.toStruct(document, one)).toArray();
      case QUOTATIONS ->
          resolution.quotations().stream()
              .map(one -> QuotationRows.toStruct(document, one))
              .toArray();
      case RESOLVED -> Rewriter.apply(document.text(), edits);
      case EDITS -> edits.stream().map(one -> EditRows.toStruct(document, one)).toArray();
      case ERROR -> null;
    };
  }

  /** Lazily, which a stream's iterator does not promise. */
  private static <A, B> Iterator<B> map(Iterator<A> items, Function<A, B> change) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return items.hasNext();
      }

      @Override
      public B next() {
        return change.apply(items.next());
      }
    };
  }
}
