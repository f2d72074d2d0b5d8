package org.longcoref.model.encoder;

import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Value;
import org.longcoref.text.Document;

/** The encoder. Its arithmetic is in longformer.torchscript. */
public final class Longformer {
  /** The number format of the matrix products. */
  public enum Format {
    FP32,
    FP16,
    BF16,
    INT8
  }

  /**
   * How to compute on the hardware at hand.
   *
   * @param flash whether attention is fused
   * @param oneDnn whether fp32 products on a CPU go through oneDNN
   * @param tiles whether bf16 products on a CPU go through AMX
   */
  public record Arithmetic(
      Format format,
      boolean onGpu,
      boolean flash,
      boolean attendsInBf16,
      boolean oneDnn,
      boolean tiles) {
    public List<URL> sources() {
      return Stream.of("longformer", "int8", oneDnn ? "onednn" : "blas")
          .map(name -> Script.source(Longformer.class, name))
          .toList();
    }
  }

  /** A layer's matrix products, each of which may have an adapter. */
  public static final List<String> PRODUCTS = List.of("qkv", "mix", "expand", "contract");

  private static final int CPU_CHUNK_ROWS = 1024;
  private static final int GPU_CHUNK_ROWS = 1 << 16;

  /** Shows int8 the range of each dimension. Any ordinary prose would do. */
  private static final String SAMPLE =
      """
      The ferry was late again. Mrs. Okafor, who had waited since six, asked the boy at the kiosk
      whether it ever came on time. "Not in winter," he said, and sold her a newspaper. It reported
      that the council had voted, by 14 to 9, to close the old harbour at Westport; its engineers
      thought the walls unsafe. I don't believe them, she wrote to her brother that night. Do you?
      """;

  private final Script script;
  private final EncoderConfig config;
  private final Format format;
  private final boolean tiles;

  /** Stores the weights in the script, in fp32. */
  public Longformer(Script script, Path folder, EncoderConfig config, Arithmetic arithmetic) {
    this.script = script;
    this.config = config;
    this.format = arithmetic.format();
    this.tiles = arithmetic.tiles();
    EncoderWeights weights = new EncoderWeights(folder);
    weights.embeddings(script::store);
    for (int layer = 0; layer < config.layers(); layer++) {
      weights.layer(layer, script::store);
    }

    long[] reaches = config.windows().stream().mapToLong(window -> window / 2).toArray();
    script.run(
        "configure_encoder",
        config.heads(),
        reaches,
        config.epsilon(),
        arithmetic.flash(),
        arithmetic.attendsInBf16(),
        arithmetic.onGpu() ? GPU_CHUNK_ROWS : CPU_CHUNK_ROWS);
  }

  /** Merges any adapters that the script holds, and takes on the hardware's precision. */
  public void prepareToInfer(Vocabulary vocabulary) {
    products().forEach(name -> script.run("merge_adapter", name));
    if (format == Format.INT8) {
      quantise(vocabulary, false);
      return;
    }
    castProducts(false);
    if (format == Format.FP16) {
      // Unlike bf16, fp16 has digits enough for the sums and norms between the products.
      List.of("pieces", "positions").forEach(name -> script.run("cast", name, dtype()));
      script.run("cast_product", "embedding_norm", dtype());
      for (int layer = 0; layer < config.layers(); layer++) {
        script.run("cast_product", layer + ".mix_norm", dtype());
        script.run("cast_product", layer + ".contract_norm", dtype());
      }
    }
  }

  /** Takes on the hardware's precision in the products alone, and leaves adapters apart. */
  public void prepareToTrain(Vocabulary vocabulary) {
    if (format == Format.INT8) {
      quantise(vocabulary, true);
    } else {
      castProducts(true);
    }
  }

  public EncoderConfig config() {
    return config;
  }

  /** The last layer's states, a row for each piece of the batch. */
  public Value encode(Batch batch) {
    return script.call("encode", batch.pieces(), positions(batch), batch.pieceStarts());
  }

  /** What {@link #encode} needs for its four products and for attention within the window. */
  public long multiplyAccumulates(Batch batch) {
    long width = config.width();
    long sum = 0;
    for (Segment segment : batch.segments()) {
      long pieces = segment.pieces().length;
      for (int window : config.windows()) {
        long reach = Math.min(window / 2, pieces - 1);
        long pairs = pieces * (2 * reach + 1) - reach * (reach + 1);
        sum += pieces * width * (4 * width + 2L * config.innerWidth()) + 2 * pairs * width;
      }
    }
    return sum;
  }

  /** Each piece's row of the position table. */
  public int[] positions(Batch batch) {
    int[] positions = new int[batch.pieceCount()];
    int at = 0;
    for (Segment segment : batch.segments()) {
      for (int piece = 0; piece < segment.pieces().length; piece++) {
        positions[at++] = config.firstPosition() + piece % config.positions();
      }
    }
    return positions;
  }

  private void castProducts(boolean withGradients) {
    for (String name : products()) {
      script.run("cast_product", name, dtype());
      if (tiles) {
        script.run("lay_in_tiles", name, withGradients);
      }
    }
  }

  private void quantise(Vocabulary vocabulary, boolean withGradients) {
    Document sample =
        Document.ofSentences("sample", List.of(List.of(SAMPLE.split("\\s+"))), List.of());
    Segment segment =
        new Segments(sample, word -> vocabulary.piecesOf(" " + sample.word(word)), config, 512, 0)
            .next();
    script.run("configure_int8", true);
    encode(new Batch(List.of(segment))).close();
    if (withGradients) {
      products().forEach(name -> script.run("pack_for_gradients", name));
    }
    products().forEach(name -> script.run("quantise", name));
  }

  private List<String> products() {
    return IntStream.range(0, config.layers())
        .boxed()
        .flatMap(layer -> PRODUCTS.stream().map(product -> layer + "." + product))
        .toList();
  }

  private int dtype() {
    return switch (format) {
      case FP16 -> 5;
      case BF16 -> 15;
      default -> 6;
    };
  }
}
