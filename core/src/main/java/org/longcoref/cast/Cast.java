package org.longcoref.cast;

import java.io.Serializable;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.message.Spacing;
import org.longcoref.text.Document;

/** A user's list of characters. A member's names are one entity, and two members are never one. */
public record Cast(List<Member> members, Map<String, List<Member>> byDocument)
    implements Serializable {
  public static final Cast NONE = new Cast(List.of());

  private static final String EVERY_DOCUMENT = "";

  public Cast(List<Member> members) {
    this(
        members,
        members.stream()
            .collect(
                Collectors.groupingBy(
                    member -> Objects.toString(member.document, EVERY_DOCUMENT))));
  }

  /** The alias of whoever says "I" outside speech. */
  public static final String NARRATOR = "<narrator>";

  /**
   * One character.
   *
   * @param row its row in the file, from 1
   * @param document null for every document
   */
  public record Member(
      int row, String name, List<String> aliases, @Nullable String document, @Nullable Form gender)
      implements Serializable {}

  /** One document's members, by each of their names. */
  record Lookup(Map<String, Member> byName) {
    @Nullable Member narrator() {
      return byName.get(NARRATOR);
    }

    @Nullable Member memberAt(Document document, Links.Item mention) {
      if (byName.isEmpty() || mention.span().length() > 30) {
        return null;
      }
      Member whole = byName.get(plain(document.text(mention.span())));
      return whole != null || mention.name() == null
          ? whole
          : byName.get(plain(document.text(mention.name().within(document, mention.span()))));
    }
  }

  /** A row for the document itself outranks one for all. */
  Lookup lookup(String document) {
    Map<String, Member> byName = new HashMap<>();
    for (String key : List.of(EVERY_DOCUMENT, document)) {
      for (Member member : byDocument.getOrDefault(key, List.of())) {
        byName.put(plain(member.name), member);
        member.aliases.forEach(alias -> byName.put(plain(alias), member));
      }
    }
    return new Lookup(byName);
  }

  /** For texts that have no id. The cast that was exported for one document serves as it is. */
  public Cast forAnyText() {
    if (members.stream().map(Member::document).filter(Objects::nonNull).distinct().count() > 1) {
      throw new BadInputException(
          "The cast has rows for several documents, and a text has no doc_id here. Keep those of one, or empty that column.");
    }
    return new Cast(
        members.stream()
            .map(one -> new Member(one.row, one.name, one.aliases, null, one.gender))
            .toList());
  }

  /** The members that are in none of these rows. */
  public List<Member> outside(Set<Integer> rows) {
    return members.stream().filter(member -> !rows.contains(member.row)).toList();
  }

  /** Tells whether the list has changed. */
  public String checksum() {
    return DigestUtils.sha256Hex(
        members.stream()
            .map(
                member ->
                    Arrays.asList(
                        member.row, member.name, member.aliases, member.document, member.gender))
            .toList()
            .toString());
  }

  /**
   * Case, stops, spacing, an article and the spelling of accents and apostrophes make no other
   * name.
   */
  public static String plain(String name) {
    String spaced =
        Spacing.oneLine(
            Normalizer.normalize(name, Normalizer.Form.NFC)
                .replace('’', '\'')
                .replace('.', ' ')
                .replace('_', ' '));
    return spaced.toLowerCase(Locale.ROOT).replaceFirst("^the ", "").replaceFirst(" ?'s$", "");
  }
}
