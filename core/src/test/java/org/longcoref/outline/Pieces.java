package org.longcoref.outline;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** What random texts are made of. */
public final class Pieces {
  public static final Arbitrary<String> OF_TALK =
      Arbitraries.of(
          "\"",
          "“",
          "”",
          "'",
          "‘",
          "’",
          "«",
          "—",
          " ",
          " ",
          "\n",
          "\n\n",
          ",",
          ".",
          "?",
          " I ",
          " you ",
          " we ",
          " he ",
          " said ",
          "Ann",
          "Mr. Hale",
          " sir",
          " and ",
          "(",
          " known as ",
          "Ann: ",
          "\nTom: ",
          "From: Ann\nTo: Tom\n",
          "<v Ann>",
          "\n00:01.000 --> 00:02.000\n",
          "Dear Tom,\n",
          "Yours,\n",
          "CHAPTER I",
          "*** START OF THE PROJECT GUTENBERG",
          "End of Project Gutenberg");

  private Pieces() {}
}
