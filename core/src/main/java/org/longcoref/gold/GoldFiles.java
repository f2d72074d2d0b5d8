package org.longcoref.gold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.GZIPInputStream;
import org.longcoref.BadInputException;
import org.longcoref.bytes.Charsets;
import org.longcoref.text.LabelledDocument;

/** Labelled documents from local files, whose formats are told by their content. */
public final class GoldFiles {
  private static final Pattern LABELLED_NAME =
      Pattern.compile("(?i)(conllu?|\\.(jsonl|jsonlines|ndjson))(\\.(gz|bz2|xz|zst))?$");
  private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.json(\\.gz)?$");

  private static final Pattern LABELLED_FIELD =
      Pattern.compile("\"(sentences|clusters|entities)\"");

  private GoldFiles() {}

  /**
   * Reads files, folders and LitBank's {@code .ids} lists, in the order given. A folder is read at
   * any depth in order of name, less hidden files and those that neither name nor content marks as
   * labelled, such as a README. A file that is named twice is read once.
   */
  public static List<LabelledDocument> read(List<Path> paths) {
    return read(paths, JsonLinesReader.GOLD);
  }

  /** Refuses files with no labels, as having "nothing to {@code purpose}". */
  public static List<LabelledDocument> readLabelled(List<Path> paths, String purpose) {
    List<LabelledDocument> documents = read(paths);
    if (documents.stream().allMatch(labelled -> labelled.entities().isEmpty())) {
      throw new BadInputException(
          "%s marks no mentions, so there is nothing to %s. Give labelled files."
              .formatted(paths.get(0), purpose));
    }
    return documents;
  }

  /** A system's answers, which many systems write beside a copy of the key's. */
  public static List<LabelledDocument> readResponse(Path path) {
    return read(List.of(path), JsonLinesReader.PREDICTED);
  }

  private static List<LabelledDocument> read(List<Path> paths, List<String> clusterFields) {
    List<LabelledDocument> documents = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path path : paths) {
      int before = documents.size();
      boolean repeats = false;
      try {
        for (Path file : filesOf(path)) {
          if (seen.add(Files.isRegularFile(file) ? file.toRealPath() : file)) {
            readFile(file, clusterFields, documents::add);
          } else {
            repeats = true;
          }
        }
      } catch (IOException | UncheckedIOException e) {
        throw new BadInputException(
            "%s cannot be read (%s). Check the file and its permissions.".formatted(path, e), e);
      }
      if (documents.size() == before && !repeats) {
        throw new BadInputException(
            path + " has no labelled documents. Give CoNLL, CoNLL-U or JSON Lines files.");
      }
    }
    return documents;
  }

  private static List<Path> filesOf(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      return filesBelow(path);
    }
    if (!Files.exists(path)) {
      throw new BadInputException(path + " does not exist. Check the path.");
    }
    return path.toString().endsWith(".ids") ? filesListedIn(path) : List.of(path);
  }

  private static List<Path> filesBelow(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        if (!isHidden(folder.relativize(file)) && looksLabelled(file)) {
          files.add(file);
        }
      }
    }
    return files;
  }

  private static boolean isHidden(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
        .anyMatch(name -> name.toString().startsWith("."));
  }

  /**
   * A settings file also begins with a brace, so JSON Lines must say so in their name or fields.
   */
  private static boolean looksLabelled(Path file) throws IOException {
    if (LABELLED_NAME.matcher(file.toString()).find()) {
      return Files.size(file) > 0;
    }
    if (JSON_NAME.matcher(file.toString()).find()) {
      return LABELLED_FIELD.matcher(new String(bytesOf(file), ISO_8859_1)).find();
    }
    try (BufferedReader lenient =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      return GoldFormat.detect(lenient, file.toString())
          .filter(format -> format != GoldFormat.JSONL)
          .isPresent();
    }
  }

  /** LitBank's folds lie in splits/N/, and name each file of conll/ with the ending .tsv. */
  private static List<Path> filesListedIn(Path list) throws IOException {
    Path folder = list.resolveSibling("../../conll").normalize();
    List<Path> files = new ArrayList<>();
    try (BufferedReader reader = Files.newBufferedReader(list)) {
      Lines lines = new Lines(reader, list.toString());
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (line.isBlank()) {
          continue;
        }
        String name = line.strip().replaceFirst("\\.(tsv|conll)$", "") + ".conll";
        if (name.indexOf('\0') >= 0 || !Files.isRegularFile(folder.resolve(name))) {
          throw lines.malformed(
              "%s is not in %s. Keep LitBank's conll/ beside its splits/."
                  .formatted(Lines.quote(name), folder));
        }
        files.add(folder.resolve(name));
      }
    }
    return files;
  }

  private static byte[] bytesOf(Path file) throws IOException {
    byte[] stored = Files.readAllBytes(file);
    boolean gzipped = stored.length > 1 && stored[0] == 0x1f && stored[1] == (byte) 0x8b;
    return gzipped ? new GZIPInputStream(new ByteArrayInputStream(stored)).readAllBytes() : stored;
  }

  private static void readFile(
      Path file, List<String> clusterFields, Consumer<LabelledDocument> sink) throws IOException {
    // Read once, so that a pipe can be given for a file.
    String text = Charsets.decode(bytesOf(file), file.toString());
    Optional<GoldFormat> format = GoldFormat.detect(readerOf(text), file.toString());
    if (format.isEmpty()) {
      throw new BadInputException(
          file
              + " does not begin as a labelled file does. Give CoNLL-2012 (#begin document),"
              + " CoNLL-U, or JSON Lines with \"text\" or \"sentences\", and \"clusters\"; plain or in gzip.");
    }
    format.get().read(new Lines(readerOf(text), file.toString()), clusterFields, sink);
  }

  private static BufferedReader readerOf(String text) {
    return new BufferedReader(new StringReader(text));
  }
}
