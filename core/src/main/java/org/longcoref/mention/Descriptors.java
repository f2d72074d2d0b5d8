package org.longcoref.mention;

import java.util.Set;
import org.longcoref.text.WordList;

/**
 * The words that say what someone is. With a capital, or beside a name, they look like part of it.
 */
final class Descriptors {
  private static final Set<String> POSTS =
      WordList.of(
          """
          president senator sen governor gov mayor minister secretary chancellor premier leader
          speaker representative rep congressman congresswoman councilman councilwoman councillor
          councilor ambassador envoy commissioner attorney prosecutor solicitor director executive
          officer chief chair chairman chairwoman manager administrator adviser advisor spokesman
          spokeswoman spokesperson coach editor correspondent founder treasurer ceo cfo cto mp
          superintendent inspector detective sheriff justice commander general archbishop
          """);

  private static final Set<String> RELATIONS =
      WordList.of(
          """
          wife husband son daughter mother father brother sister uncle aunt cousin nephew niece
          grandson granddaughter friend partner colleague rival boss lawyer assistant successor
          """);

  private static final Set<String> NATIONALITIES =
      WordList.of(
          """
          afghan african albanian algerian american arab argentine argentinian armenian asian australian
          austrian belarusian belgian bolivian bosnian brazilian british briton bulgarian canadian chilean
          chinese colombian croat croatian cuban czech dane danish dutch egyptian english estonian ethiopian
          european filipino finnish french georgian german ghanaian greek hungarian indian indonesian iranian
          iraqi irish israeli italian jamaican japanese kenyan korean latvian lebanese lithuanian malaysian
          mexican moroccan nigerian norwegian pakistani palestinian persian peruvian pole polish portuguese
          prussian romanian russian saudi scot scotch scots scottish serb serbian slovak slovenian somali
          spaniard spanish swede swedish swiss syrian thai tunisian turk turkish ugandan ukrainian
          uruguayan venezuelan vietnamese welsh
          """);

  private Descriptors() {}

  static boolean isPost(String word) {
    return POSTS.contains(NameReader.bare(word));
  }

  static boolean isRelation(String word) {
    return RELATIONS.contains(NameReader.bare(word));
  }

  static boolean isNationality(String word) {
    return NATIONALITIES.contains(
        NameReader.bare(word).replaceFirst("(?<=sh|ch|ts)(?:wo)?man$", ""));
  }
}
