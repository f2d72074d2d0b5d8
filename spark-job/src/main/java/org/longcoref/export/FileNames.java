package org.longcoref.export;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Turns a document's id, which may be any text, into a file name that every file system takes. */
final class FileNames {
  private static final int LONGEST_STEM = 100;
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
  private static final Pattern TEXT_EXTENSION = Pattern.compile("(?i)\\.txt(\\.gz)?$");
  // Only ASCII, since an executor in the POSIX locale can write no other name.
  private static final Pattern UNFIT = Pattern.compile("[^A-Za-z0-9._-]+");
  // A leading dot or underscore hides a file, and a leading dash makes it a flag.
  private static final Pattern UNFIT_AT_EDGE = Pattern.compile("^[._-]+|[._]+$");
  private static final Pattern RESERVED =
      Pattern.compile("(?i)index|(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

  private FileNames() {}

  /** The name less its extension. Different ids may share it; it never holds a tilde. */
  static String stem(String id) {
    // The end of a long path or address tells more than its start.
    String stem = id.substring(Math.max(0, id.length() - 4 * LONGEST_STEM));
    stem = ACCENTS.matcher(Normalizer.normalize(stem, Normalizer.Form.NFD)).replaceAll("");
    stem = UNFIT.matcher(TEXT_EXTENSION.matcher(stem).replaceFirst("")).replaceAll("_");
    stem = stem.substring(Math.max(0, stem.length() - LONGEST_STEM));
    stem = UNFIT_AT_EDGE.matcher(stem).replaceAll("");
    if (stem.isEmpty()) {
      return "document";
    }
    return RESERVED.matcher(stem).matches() ? "document_" + stem : stem;
  }
}
