import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.longcoref.BadInputException;
import org.longcoref.model.Device;
import org.longcoref.model.Longcoref;
import org.longcoref.model.Precision;
import org.longcoref.text.Document;
import org.longcoref.text.Splitter;
import org.longcoref.text.Turn;

/** The examples and calls of docs/library.md and docs/text.md, with what they give. */
public class PlainJava implements Supplier<List<String>> {
  @Override
  public List<String> get() {
    List<String> seen = new ArrayList<>();
    try (Longcoref coref = Longcoref.load()) {
      for (Longcoref.Entity entity : coref.resolve("Nora left. She was late.")) {
        for (Longcoref.Mention mention : entity.mentions()) {
          seen.add(entity.name() + ": " + mention.text() + " " + mention.begin() + "-" + mention.end());
        }
      }
    }
    try (Longcoref coref = Longcoref.load("../released/9a1b392/trained", "dual:50+50", Device.CPU, Precision.FP32)) {
      List<List<Longcoref.Entity>> both = coref.resolveAll(List.of("A met .", ""));
      seen.add("texts " + both.size() + ", type " + both.get(0).get(0).type());
    }
    try {
      Longcoref.load("no such model").close();
    } catch (BadInputException refused) {
      seen.add("refused");
    }

    Document document = Splitter.split("note", "Mr. Hale can't come. He's ill.");
    seen.add(document.word(2) + " " + document.sentenceCount());
    List<Turn> turns = List.of(new Turn(0, "Ada"), new Turn(3, "Ben"));
    seen.add("turns " + Splitter.split("talk", "Hi Bye", turns).sentenceCount());
    return seen;
  }
}
