package org.longcoref.cast;

import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.message.Spacing;
import org.longcoref.outline.Outline;
import org.longcoref.speech.Roles;
import org.longcoref.text.Span;

/**
 * Gives the "I" below a heading such as "Ann's Journal" or "Letter from Ann" to Ann, until the next
 * such heading.
 */
final class Diaries {
  private static final Pattern HEADING =
      Pattern.compile(
          "(?i)\\W*+(?:(?:chapter|part) \\w++\\W++)?(?:(?:extract )?from )?(?:[\\p{L}\\p{M}. ]{2,40}['’]s (?:journal|diary|narrative|account|statement|log|memorandum)\\b|(?:the )?(?:letter|diary|journal|narrative|statement|story)(?:,| from| of| continued by| begun by) \\p{L}).{0,80}");
  private static final int LONGEST_HEADING = 20;

  private Diaries() {}

  /** Gives the keepers' entities. */
  static Set<Integer> giveToTheirKeepers(Links links, Outline outline, Roles roles) {
    NavigableMap<Integer, Integer> keepers = new TreeMap<>();
    for (int paragraph = 0; paragraph < outline.paragraphs().count(); paragraph++) {
      Span words = outline.paragraphs().get(paragraph);
      if (words.length() <= LONGEST_HEADING
          && outline.isInBody(words.first())
          && outline.stretchOf(words.first()) == Outline.NARRATION
          && isHeading(Spacing.oneLine(links.document().text(words)))) {
        links
            .within(words)
            .filter(mention -> links.get(mention).name() != null)
            .findFirst()
            .ifPresent(mention -> keepers.put(words.last(), links.entityOf(mention)));
      }
    }
    // One such heading is more likely a chapter's title than a change of narrator.
    if (Set.copyOf(keepers.values()).size() < 2) {
      return Set.of();
    }
    Set<Integer> narrators = new HashSet<>();
    for (int mention = 0; mention < links.size(); mention++) {
      Map.Entry<Integer, Integer> keeper = keepers.floorEntry(links.get(mention).span().first());
      if (keeper != null
          && links.get(mention).form() == Form.I
          && roles.stretchOf(mention) == Outline.NARRATION
          && outline.isInBody(links.get(mention).span().first())) {
        links.move(mention, keeper.getValue());
        narrators.add(keeper.getValue());
      }
    }
    return narrators;
  }

  private static boolean isHeading(String line) {
    return HEADING.matcher(line).matches() && !line.matches(".*\\b(?:was|is|had|were)\\b.*");
  }
}
