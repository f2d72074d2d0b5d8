package org.longcoref.speech;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.longcoref.gold.GoldFiles;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.outline.Outline;
import org.longcoref.text.Document;

/**
 * LitBank's speakers, carried over to a model's entities in the same text, however that is split
 * into words.
 */
final class LitbankSpeech {
  /** From one letter of the text to another, with all else left out of the count. */
  private record Letters(int begin, int end) {}

  private final Map<Letters, String> entityByMention = new HashMap<>();
  private final NavigableMap<Integer, Map.Entry<Integer, String>> speakerByStart = new TreeMap<>();
  private final String letters;

  LitbankSpeech(Path litbank, String name) throws IOException {
    Document gold =
        GoldFiles.read(List.of(litbank.resolve("conll/" + name + ".conll"))).get(0).document();
    letters = lettersOf(gold.text());
    int[] offsets = offsets(gold, 0);
    Map<String, Letters> spans = new HashMap<>();
    for (String folder : List.of("mentions", "quotations")) {
      for (String line : Files.readAllLines(litbank.resolve(folder + "/" + name + ".ann"))) {
        String[] cells = line.split("\t", -1);
        if (cells[0].equals("MENTION") || cells[0].equals("QUOTE")) {
          spans.put(
              cells[1],
              new Letters(
                  offsets[word(gold, cells[2], cells[3])],
                  offsets[word(gold, cells[4], cells[5]) + 1]));
        }
      }
      for (String line : Files.readAllLines(litbank.resolve(folder + "/" + name + ".ann"))) {
        String[] cells = line.split("\t", -1);
        if (cells[0].equals("COREF")) {
          entityByMention.put(spans.get(cells[1]), cells[2]);
        } else if (cells[0].equals("ATTRIB")) {
          speakerByStart.put(
              spans.get(cells[1]).begin, Map.entry(spans.get(cells[1]).end, cells[2]));
        }
      }
    }
  }

  /** Each mention's entity in LitBank; null if it has none there. */
  String[] entitiesOf(Links links) {
    int[] offsets = offsets(links.document());
    return IntStream.range(0, links.size())
        .mapToObj(links::get)
        .map(
            item ->
                entityByMention.get(
                    new Letters(offsets[item.span().first()], offsets[item.span().last() + 1])))
        .toArray(String[]::new);
  }

  /** The part of the whole book that LitBank has, which there has lost its paragraphs. */
  String openingOf(String book) {
    int[] places =
        IntStream.range(0, book.length())
            .filter(at -> lettersOf(book.substring(at, at + 1)).length() == 1)
            .limit(2L * letters.length())
            .toArray();
    String end = letters.substring(letters.length() - 60);
    int last = lettersOf(book).indexOf(end) + end.length() - 1;
    return book.substring(0, book.indexOf("\n\n", places[last]));
  }

  private int[] offsets(Document document) {
    String anchor = letters.substring(300, 360);
    return offsets(document, letters.indexOf(anchor) - lettersOf(document.text()).indexOf(anchor));
  }

  List<Fitting.Example> examples(Links links, double weight) {
    Document document = links.document();
    int[] offsets = offsets(document);
    Outline outline = new Outline(document);
    Roles roles = new Roles(links, outline);
    String[] gold = entitiesOf(links);
    Map<Integer, Map<String, Integer>> votes = new HashMap<>();
    for (int mention = 0; mention < gold.length; mention++) {
      if (gold[mention] != null
          && (roles.stretchOf(mention) == Outline.NARRATION || !isIOrYou(links, mention))) {
        votes
            .computeIfAbsent(links.entityOf(mention), entity -> new TreeMap<>())
            .merge(gold[mention], links.get(mention).name() != null ? 3 : 1, Integer::sum);
      }
    }
    Map<Integer, String> meaning = new HashMap<>();
    votes.forEach(
        (entity, counts) ->
            meaning.put(
                entity, Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey()));
    return Examples.of(
        links,
        outline,
        weight,
        (speech, clues) -> {
          var quotation = speakerByStart.floorEntry(offsets[speech.span().first() + 1]);
          String speaker =
              quotation != null
                      && quotation.getValue().getKey() > offsets[speech.span().first() + 1]
                  ? quotation.getValue().getValue()
                  : null;
          String addressee =
              links
                  .within(speech.span())
                  .filter(
                      mention ->
                          speech.has(roles.stretchOf(mention))
                              && gold[mention] != null
                              && !gold[mention].equals(speaker)
                              && (links.get(mention).form() == Form.YOU
                                  || roles.of(mention) == Roles.Role.CALLED))
                  .mapToObj(mention -> gold[mention])
                  .findFirst()
                  .orElse(null);
          return new Fitting.Labelled(
              clues, entitiesOf(speaker, clues, meaning), entitiesOf(addressee, clues, meaning));
        });
  }

  private static boolean isIOrYou(Links links, int mention) {
    return links.get(mention).form() == Form.I || links.get(mention).form() == Form.YOU;
  }

  private static Set<Integer> entitiesOf(
      String gold, Clues.Of clues, Map<Integer, String> meaning) {
    if (gold == null) {
      return null;
    }
    Set<Integer> entities =
        clues.byEntity().keySet().stream()
            .filter(entity -> gold.equals(meaning.get(entity)))
            .collect(Collectors.toSet());
    return entities.isEmpty() ? Set.of(Clues.NOBODY) : entities;
  }

  private static int word(Document gold, String sentence, String word) {
    return gold.sentence(Integer.parseInt(sentence)).first() + Integer.parseInt(word);
  }

  private static int[] offsets(Document document, int start) {
    int[] offsets = new int[document.wordCount() + 1];
    offsets[0] = start;
    for (int word = 0; word < document.wordCount(); word++) {
      offsets[word + 1] = offsets[word] + lettersOf(document.word(word)).length();
    }
    return offsets;
  }

  private static String lettersOf(String text) {
    return text.replaceAll("[^A-Za-z]", "");
  }
}
