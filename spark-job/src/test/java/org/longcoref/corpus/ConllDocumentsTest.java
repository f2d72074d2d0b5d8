package org.longcoref.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.longcoref.corpus.Reading.brief;
import static org.longcoref.corpus.Reading.read;
import static org.longcoref.corpus.Reading.write;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.Corpora;
import org.longcoref.gold.GoldFiles;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;

class ConllDocumentsTest {
  @TempDir Path folder;

  @Test
  void aMalformedDocumentCostsOnlyItself() throws IOException {
    String conll =
        """
        #begin document (a); part 000
        a 0 0 Ann (1)
        #end document
        #begin document (a); part 001
        a 1 0 Bo oops
        #end document
        #begin document (b); part 000
        b 0 0 Cy -
        #end document
        """;

    List<InputRecord> records = read(write(folder, "a.v4_gold_conll", conll));

    assertThat(brief(records)).containsExactly("a=Ann", "a#1!broken_row", "b=Cy");
    assertThat(records.get(1).message())
        .contains("_conll:4 is malformed at line 5: the last column");
  }

  @Test
  void conlluKeepsTheEntityFieldsThatItsFirstDocumentDeclared() throws IOException {
    String word = "1\tAnn\t_\t_\t_\t_\t_\t_\t_\tEntity=(e1-x-person)\n\n";
    String conllu =
        "# newdoc id = a\n# global.Entity = eid-other-etype\n" + word + "# newdoc\n" + word;

    List<InputRecord> records = read(write(folder, "a.conllu", conllu));

    assertThat(brief(records)).containsExactly("a=Ann", "a.conllu:5=Ann");
    assertThat(records.get(1).toDocument().entities().get(0).type()).isEqualTo("person");
  }

  @Test
  void theCorporaArriveAsTheGoldReadersGiveThem() {
    for (Path path : List.of(Corpora.litbank("dev").get(0), Corpora.path("gum/dev"))) {
      List<LabelledDocument> expected = GoldFiles.read(List.of(path));

      assertThat(read(path).stream().map(InputRecord::toDocument).map(ConllDocumentsTest::contents))
          .isNotEmpty()
          .isEqualTo(expected.stream().map(ConllDocumentsTest::contents).toList());
    }
  }

  private static List<Object> contents(LabelledDocument labelled) {
    Document document = labelled.document();
    return List.of(
        document.id(),
        document.text(),
        IntStream.range(0, document.wordCount())
            .mapToObj(
                word ->
                    List.of(document.begin(word), document.end(word), document.sentenceOf(word)))
            .toList(),
        document.speakers(),
        labelled.entities());
  }
}
