package org.longcoref.text;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/** Sets of words written as running text, which keeps long lists readable. */
public final class WordList {
  private WordList() {}

  public static Set<String> of(String words) {
    return Arrays.stream(words.strip().split("\\s+")).collect(Collectors.toUnmodifiableSet());
  }
}
