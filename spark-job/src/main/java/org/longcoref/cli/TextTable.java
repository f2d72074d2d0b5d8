package org.longcoref.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.longcoref.message.Terminal;

/** Figures in columns for a terminal: names on the left, numbers aligned on the right. */
final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  TextTable(String... headings) {
    if (headings.length > 0) {
      rows.add(List.of(headings));
    }
  }

  /** Adds a row. Fractions get two decimals, and whole numbers a comma every three digits. */
  TextTable add(Object... cells) {
    rows.add(Arrays.stream(cells).map(TextTable::format).toList());
    return this;
  }

  void print(PrintWriter out) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - cell.length());
        line.append(column == 0 ? cell + padding : "  " + padding + cell);
      }
      out.println(line.toString().stripTrailing());
    }
    out.flush();
  }

  private static String format(Object cell) {
    if (cell instanceof Double || cell instanceof Float) {
      return String.format(Locale.ROOT, "%,.2f", ((Number) cell).doubleValue());
    }
    if (cell instanceof Long || cell instanceof Integer) {
      return String.format(Locale.ROOT, "%,d", ((Number) cell).longValue());
    }
    return Terminal.safe(cell.toString());
  }
}
