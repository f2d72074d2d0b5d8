package org.longcoref.cast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.mention.Form;
import org.longcoref.mention.Links;
import org.longcoref.mention.Name;
import org.longcoref.mention.Possessives;
import org.longcoref.message.Spacing;
import org.longcoref.text.Document;

/**
 * Who an entity is.
 *
 * @param name the one that a reader would use; null if it has only pronouns
 * @param aliases its other names, the most used first
 * @param gender how the text refers to it: HE, SHE, THEY, IT or null
 */
public record Identity(
    @Nullable String name, List<String> aliases, @Nullable Form gender, boolean isNarrator) {
  private static final List<Form> GENDERS = List.of(Form.HE, Form.SHE, Form.THEY, Form.IT);
  private static final int TITLE_WEIGHT = 3;

  /** "Dr. Wu" is preferred to "the Doctor", and "Ann Wu" to "Wu", unless it is rarer than this. */
  private static final double LEAST_SHARE_OF_FULLER_NAME = 0.1;

  /** Of one that is known by nothing but this name. */
  public static Identity named(@Nullable String name) {
    return new Identity(name, List.of(), null, false);
  }

  public static Identity of(
      Document document,
      List<Links.Item> mentions,
      Cast.@Nullable Member member,
      boolean isNarrator) {
    Map<Name, List<String>> spellings = new LinkedHashMap<>();
    List<String> descriptions = new ArrayList<>();
    List<Form> references = new ArrayList<>();
    for (Links.Item mention : mentions) {
      Name name = mention.name();
      if (name != null) {
        spellings
            .computeIfAbsent(name, unseen -> new ArrayList<>())
            .add(Spacing.oneLine(document.text(name.within(document, mention.span()))));
        references.addAll(
            Collections.nCopies(name.gender() == null ? 0 : TITLE_WEIGHT, name.gender()));
      } else if (!mention.form().isPronoun()) {
        descriptions.add(
            Spacing.oneLine(document.text(Possessives.offCommonNoun(document, mention.span()))));
      } else if (GENDERS.contains(mention.form())) {
        references.add(mention.form());
      }
    }
    spellings.values().removeIf(spelled -> isOfAHeading(spelled, descriptions));

    List<String> names =
        bestFirst(spellings).stream()
            .map(spellings::get)
            .map(Identity::usualSpelling)
            .distinct()
            .toList();
    // What others call a narrator, such as "my boy", is no name for them.
    String name =
        member != null && !member.name().equals(Cast.NARRATOR)
            ? member.name()
            : !names.isEmpty()
                ? names.get(0)
                : descriptions.isEmpty() || isNarrator ? null : usualDescription(descriptions);
    Form gender =
        member != null && member.gender() != null
            ? member.gender()
            : references.isEmpty() ? null : commonest(references);
    return new Identity(
        name, names.stream().filter(other -> !other.equals(name)).toList(), gender, isNarrator);
  }

  private static List<Name> bestFirst(Map<Name, List<String>> spellings) {
    Map<Name, Integer> uses = new LinkedHashMap<>();
    spellings.forEach((name, spelled) -> uses.put(name, spelled.size()));
    List<Map.Entry<Name, Integer>> sorted = new ArrayList<>(uses.entrySet());
    sorted.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    for (int at = 1; at < sorted.size(); at++) {
      if (saysMore(sorted.get(at).getKey(), sorted.get(0).getKey())
          && sorted.get(at).getValue() >= LEAST_SHARE_OF_FULLER_NAME * sorted.get(0).getValue()) {
        sorted.add(0, sorted.remove(at));
        break;
      }
    }
    return sorted.stream().map(Map.Entry::getKey).toList();
  }

  private static boolean saysMore(Name name, Name usual) {
    return usual.isOffice()
        ? !name.isOffice()
        : usual.title().isEmpty()
            && usual.words().equals(List.of(name.lastWord()))
            && name.words().size() > 1;
  }

  /** A word alone, such as "sir" or "here", seldom says who is meant. */
  private static String usualDescription(List<String> descriptions) {
    List<String> phrases = descriptions.stream().filter(one -> one.contains(" ")).toList();
    return commonest(phrases.isEmpty() ? descriptions : phrases);
  }

  /** Capitals make "THE STRANGER" look like a name, where the text has "the stranger". */
  private static boolean isOfAHeading(List<String> spellings, List<String> descriptions) {
    String first = spellings.get(0);
    return first.contains(" ")
        && spellings.stream().allMatch(Identity::isInCapitals)
        && descriptions.stream()
            .anyMatch(
                description ->
                    description.equalsIgnoreCase(first)
                        || (spellings.size() == 1 && first.startsWith("THE ")));
  }

  private static String usualSpelling(List<String> spellings) {
    List<String> plain = spellings.stream().filter(one -> !isInCapitals(one)).toList();
    return commonest(plain.isEmpty() || !spellings.get(0).contains(" ") ? spellings : plain);
  }

  private static boolean isInCapitals(String text) {
    return text.codePoints().noneMatch(Character::isLowerCase);
  }

  /** Of equally frequent values, the first. */
  public static <T> T commonest(List<T> values) {
    Map<T, Integer> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(value, 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** As the tables spell it. */
  public @Nullable String genderWord() {
    return gender == null ? null : gender.name().toLowerCase(Locale.ROOT);
  }
}
