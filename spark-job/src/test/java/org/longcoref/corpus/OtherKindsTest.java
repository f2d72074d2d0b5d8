package org.longcoref.corpus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.outline.Outline;

class OtherKindsTest {
  private static final String LONG_TEXT = "Nora left, and she was late. ".repeat(2500);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a.html", "a.HTM", "a.txt", "index"})
  void aPageGivesTheTextThatItShows(String name) throws IOException {
    Reading.write(
        folder,
        name,
        """
        <!DOCTYPE html><html><head><title>Tab</title><style>p { color: red }</style></head>
        <body><h1>Chapter&nbsp;I</h1><script>let he = 1;</script><!-- note -->
        <p>No<b>ra</b> &amp; <ins>Omar</ins>
           left.<br>They ran.<p hidden>Unseen<ul><li>One<li>Two</ul><pre>a
          b</pre>""");

    assertThat(Reading.read(folder))
        .extracting(InputRecord::text)
        .containsExactly("Chapter\u00a0I\n\nNora & Omar left.\nThey ran.\n\nOne\n\nTwo\n\na\n  b");
    assertThat(Reading.read(folder, "--format=text").get(0).text()).startsWith("<!DOCTYPE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.rtf|{\\rtf1 Nora left.}|RTF",
        "a.txt|{\\rtf1 Nora left.}|RTF",
        "a.ass|[Script Info]~Title: Rain|a kind of subtitles",
        "a.xml|<TEI><p>Hi</p></TEI>|XML",
        "a.eml|From: ann~~Hi|raw e-mail"
      })
  void markupIsRefusedByNameUnlessTextIsAskedFor(String name, String content, String kind)
      throws IOException {
    Reading.write(folder, name, content.replace('~', '\n'));

    assertThat(Reading.read(folder))
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.reason()).isEqualTo("unsupported_format");
              assertThat(record.message()).contains("is " + kind, "--format text");
            });
    assertThat(Reading.read(folder, "--format=text").get(0).text())
        .isEqualTo(content.replace('~', '\n'));
  }

  @Test
  void aContainerOfLongTextIsBinary() throws IOException {
    for (String name : List.of("a.tar.gz", "b.txt")) {
      try (TarArchiveOutputStream tar =
          new TarArchiveOutputStream(
              new GZIPOutputStream(Files.newOutputStream(folder.resolve(name))))) {
        TarArchiveEntry entry = new TarArchiveEntry("story.txt");
        entry.setSize(LONG_TEXT.length());
        tar.putArchiveEntry(entry);
        tar.write(LONG_TEXT.getBytes(UTF_8));
        tar.closeArchiveEntry();
      }
    }
    Files.writeString(
        folder.resolve("c.arrow"), "\u00ff\u00ff\u00ff\u00ffx\0\0\0" + LONG_TEXT, ISO_8859_1);
    Files.writeString(
        folder.resolve("d.pkl"), "\u0080\u0004X4\u001b\u0001\0" + LONG_TEXT, ISO_8859_1);

    assertThat(Reading.read(folder))
        .hasSize(4)
        .extracting(InputRecord::reason)
        .containsOnly("binary");
  }

  @Test
  void subtitlesGiveTheirTurnsWithNoTimesOrTags() throws IOException {
    Reading.write(
        folder,
        "a.vtt",
        "WEBVTT\n\nNOTE made by hand\n\n1\n00:02.000 --> 00:05.000 align:start\n<v Ada>I grew <i>these</i></v>\n\n00:05.000 --> 00:06.000\n<v Ada>from seed.</v>\n\n00:06.200 --> 00:09.000\nBen Wu: You &amp; who?\n");
    Reading.write(
        folder,
        "b.SRT",
        "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}I was\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000\r\nthere.\r\n- Were you?\r\n");

    List<InputRecord> records = Reading.read(folder);

    assertThat(records)
        .extracting(InputRecord::text)
        .containsExactly(
            "Ada: I grew these from seed.\n\nBen Wu: You & who?", "— I was there.\n\n— Were you?");
    assertThat(records.get(0).toDocument().document().speakers()).containsExactly("Ada", "Ben Wu");
    assertThat(new Outline(records.get(1).toDocument().document()).stretches()).hasSize(2);
  }

  @Test
  void aSpeakerOfSubtitlesMayHaveADecomposedAccent() throws IOException {
    Path file =
        Reading.write(folder, "a.srt", "1\n00:00:01,000 --> 00:00:02,000\nZoe\u0308: I left.\n");

    assertThat(Reading.read(file))
        .extracting(InputRecord::text)
        .containsExactly("Zoe\u0308: I left.");
  }
}
