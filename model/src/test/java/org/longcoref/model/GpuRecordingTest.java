package org.longcoref.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.longcoref.Corpora;
import org.longcoref.cache.CacheSpec;
import org.longcoref.cast.Cast;
import org.longcoref.model.encoder.Longformer.Arithmetic;
import org.longcoref.model.encoder.Longformer.Format;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.torch.RecordingScript;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;
import org.longcoref.text.Splitter;

/** Keeps what scripts/gpu_check.py replays in step with the network. */
class GpuRecordingTest {

  @ParameterizedTest
  @ValueSource(strings = {"general", "fast"})
  void theRecordingIsOfTodaysNetwork(String name) throws IOException {
    assertRecorded(name);
  }

  @Test
  @Tag("slow")
  void soIsThatOfTheLargeModel() throws IOException {
    assertRecorded("general-large");
  }

  private static void assertRecorded(String name) throws IOException {
    // Like the other tests of real encoders, this spares a bare checkout their download.
    Corpora.path("litbank");
    ModelFiles files = ModelLocator.locate(name, new PrintWriter(Writer.nullWriter()));
    ObjectNode now =
        ModelConfig.JSON.createObjectNode().put("gpu_batch_pieces", Finder.GPU_BATCH_PIECES);
    byte[] archive;
    try (Network network =
        load(files, new Arithmetic(Format.FP32, false, false, false, false, false))) {
      RecordingScript script = (RecordingScript) network.script();
      archive = script.archive();
      now.set("weights", script.weights);
      now.set("fp32", script.takeCalls());
      CorefModel model =
          CorefModel.over(network, network.encoder()::encode, TestHardware.ONE_THREAD);
      List<ResolveOptions> options =
          List.of(CorefModel.options(files, CacheSpec.DEFAULT, null, 0, Cast.NONE));
      // Which spans are found may differ by precision, so the rows of given ones are what can be
      // compared.
      model.compare(
          batch().subList(0, 1),
          List.of(List.of(new Span(0, 1), new Span(5, 5))),
          options,
          words -> {});
      model.compare(batch(), null, options, words -> {});
      now.set("batch", script.takeCalls());
    }
    for (boolean flash : new boolean[] {false, true}) {
      try (Network network =
          load(files, new Arithmetic(Format.FP16, true, flash, false, false, false))) {
        now.set(flash ? "fp16_fused" : "fp16", ((RecordingScript) network.script()).takeCalls());
      }
    }

    Path file = Corpora.root().resolve("scripts/recordings/" + name + ".zip");
    if (Boolean.getBoolean("longcoref.record")) {
      write(file, archive, now);
    }
    try (ZipFile saved = new ZipFile(file.toFile())) {
      JsonNode then = ModelConfig.JSON.readTree(saved.getInputStream(saved.getEntry("calls.json")));
      String advice = "Record again with -Dlongcoref.record=true";
      assertThat(sourceIn(saved.getInputStream(saved.getEntry("network.pt"))))
          .as(advice)
          .isEqualTo(sourceIn(new ByteArrayInputStream(archive)));
      assertThat(outline(then)).as(advice).isEqualTo(outline(now));
    }
  }

  private static Network load(ModelFiles files, Arithmetic arithmetic) {
    return new Network(
            files.config(),
            files.encoder(),
            headWidth -> arithmetic,
            sources -> new RecordingScript(sources, arithmetic.onGpu()))
        .withWeightsOf(files);
  }

  /** A text shorter than the attention window, and one several times as long. */
  private static List<Document> batch() throws IOException {
    String story = Files.readString(Corpora.root().resolve("examples/sample.txt"));
    return List.of(
        Splitter.split("short", story.substring(0, 300)), Splitter.split("long", story.repeat(4)));
  }

  /**
   * All but the numbers of the batch, in which a near tie may fall otherwise on another processor.
   */
  private static List<String> outline(JsonNode recording) {
    List<String> outline = new ArrayList<>();
    Stream.of("gpu_batch_pieces", "fp32", "fp16", "fp16_fused")
        .forEach(part -> outline.add(recording.get(part).toString()));
    recording
        .get("weights")
        .properties()
        .forEach(tensor -> outline.add(tensor.getKey() + tensor.getValue().get("shape")));
    recording
        .get("batch")
        .forEach(call -> outline.add(call.get("method").asText() + call.get("arguments").size()));
    return outline.stream().distinct().sorted().toList();
  }

  private static String sourceIn(InputStream archive) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(archive)) {
      assertThat(zip.getNextEntry().getName()).endsWith(".py");
      return new String(zip.readAllBytes(), UTF_8);
    }
  }

  private static void write(Path file, byte[] archive, JsonNode calls) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("network.pt"));
      zip.write(archive);
      zip.putNextEntry(new ZipEntry("calls.json"));
      zip.write(ModelConfig.JSON.writeValueAsBytes(calls));
    }
  }
}
