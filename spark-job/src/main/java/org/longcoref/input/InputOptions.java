package org.longcoref.input;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to read a corpus; the command's flags explain each. Null leaves the choice to the file. */
public record InputOptions(
    @Nullable Format format,
    List<String> idColumns,
    @Nullable String textColumn,
    @Nullable String speakerColumn,
    @Nullable String encoding,
    @Nullable Character separator,
    @Nullable Quoting quoting,
    boolean noHeader,
    boolean turns,
    List<String> keptColumns,
    @Nullable String where)
    implements Serializable {
  public static final InputOptions DEFAULT =
      new InputOptions(
          null, List.of(), null, null, null, null, null, false, false, List.of(), null);

  /** Every setting that shapes a document, by the name of its flag, for the manifest. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("format", orAuto(format));
    settings.put("id-column", orAuto(idColumns.isEmpty() ? null : String.join(", ", idColumns)));
    settings.put("text-column", orAuto(textColumn));
    settings.put("speaker-column", orAuto(speakerColumn));
    settings.put("encoding", orAuto(encoding));
    settings.put("separator", orAuto(separator));
    settings.put("quoting", orAuto(quoting));
    settings.put("no-header", String.valueOf(noHeader));
    settings.put("turns", String.valueOf(turns));
    return settings;
  }

  private static String orAuto(@Nullable Object setting) {
    return setting == null ? "auto" : setting.toString();
  }
}
