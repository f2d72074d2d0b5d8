package org.longcoref;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The public corpora, which are not in the repository. Without them a test is skipped. */
public final class Corpora {
  private Corpora() {}

  /** The root of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("longcoref.root", ".."));
  }

  /** A file or folder below $LONGCOREF_DATA. With $LONGCOREF_REQUIRE_ALL set, it must exist. */
  public static Path path(String relative) {
    String data = System.getenv().getOrDefault("LONGCOREF_DATA", "../shared/data");
    Path path = root().resolve(data).resolve(relative).normalize();
    require(Files.exists(path), path + " is missing; set LONGCOREF_DATA");
    return path;
  }

  /** Skips the test if something that it needs is absent, or fails it where none may be skipped. */
  public static void require(boolean present, String otherwise) {
    if (!present && System.getenv("LONGCOREF_REQUIRE_ALL") != null) {
      throw new AssertionError(otherwise);
    }
    assumeTrue(present, otherwise);
  }

  /** The files of "train", "dev" or "test" in LitBank's fold 0. */
  public static List<Path> litbank(String part) {
    try {
      return Files.readAllLines(path("litbank/splits/0/" + part + ".ids")).stream()
          .map(id -> path("litbank/conll/" + id.replace(".tsv", ".conll")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
