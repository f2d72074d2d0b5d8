package org.longcoref.export;

import java.util.Locale;
import org.longcoref.BadInputException;
import org.longcoref.render.ExportFormat;
import org.longcoref.render.FolderIndex;

/** How documents are laid out in the output: all in one file, or in a folder with a file each. */
enum Layout {
  JSONL_FILE(ExportFormat.JSONL),
  CONLL_FILE(ExportFormat.CONLL),
  CONLLU_FILE(ExportFormat.CONLLU),
  CAST_FILE(ExportFormat.CAST),
  NETWORK_FILE(ExportFormat.NETWORK),
  EDITS_FILE(ExportFormat.EDITS),
  TEXT_LINES_FILE(ExportFormat.RESOLVED_JSONL),
  TEXT_FILE(ExportFormat.RESOLVED),
  PAGE_FILE(ExportFormat.HTML),
  TEXT_FOLDER(ExportFormat.RESOLVED),
  PAGE_FOLDER(ExportFormat.HTML_IN_FOLDER);

  private final ExportFormat format;

  Layout(ExportFormat format) {
    this.format = format;
  }

  /** The layout that the output's name asks for, if it can hold that many documents. */
  static Layout of(Target target, String output, long documents) {
    String name = output.toLowerCase(Locale.ROOT);
    boolean printed = output.equals(Export.STANDARD_OUTPUT);
    Layout layout =
        switch (target) {
          case JSONL -> JSONL_FILE;
          case CONLL -> CONLL_FILE;
          case CONLLU -> CONLLU_FILE;
          case CAST -> CAST_FILE;
          case EDITS -> EDITS_FILE;
          case NETWORK -> NETWORK_FILE;
          case HTML ->
              printed || name.endsWith(".html") || name.endsWith(".htm") ? PAGE_FILE : PAGE_FOLDER;
          case RESOLVED -> {
            if (name.endsWith(".jsonl")) {
              yield TEXT_LINES_FILE;
            }
            yield printed || name.endsWith(".txt") ? TEXT_FILE : TEXT_FOLDER;
          }
        };
    if ((layout == TEXT_FILE || layout == PAGE_FILE) && documents != 1) {
      throw new BadInputException(
          "--output %s takes one document, and there are %d. Pick one with --id, or name a folder%s."
              .formatted(output, documents, layout == TEXT_FILE ? " or a .jsonl file" : ""));
    }
    return layout;
  }

  ExportFormat format() {
    return format;
  }

  boolean isFolder() {
    return this == TEXT_FOLDER || this == PAGE_FOLDER;
  }

  /** Of the files in a folder. */
  String extension() {
    return this == PAGE_FOLDER ? ".html" : ".txt";
  }

  /** Of a folder. */
  FolderIndex index() {
    return this == PAGE_FOLDER ? FolderIndex.PAGE : FolderIndex.LINES;
  }
}
