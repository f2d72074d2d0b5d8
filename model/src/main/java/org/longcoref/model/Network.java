package org.longcoref.model;

import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Longformer;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.heads.BilinearHeads;
import org.longcoref.model.heads.BilinearShape;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.longdoc.LongdocHeads;
import org.longcoref.model.longdoc.LongdocShape;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Torch;
import org.longcoref.model.torch.Value;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;
import org.longcoref.text.Span;

/** An encoder and its heads in one script, on one device. Internal: see {@link CorefModel}. */
public final class Network implements AutoCloseable {
  /** A CPU gains nothing from more than one long segment at a time. */
  private static final int CPU_BATCH_PIECES = 4096;

  /** On a GPU the batch is also how many documents are linked in step. */
  private static final int GPU_BATCH_PIECES = 1 << 19;

  record Timed(Heads.Found found, long encodingNanos, long findingNanos) {}

  private final Script script;
  private final Vocabulary vocabulary;
  private final Longformer encoder;
  private final Heads heads;
  private final int fullBatch;
  private final AtomicInteger batchPieces;
  private final Semaphore encoding;
  private Function<Batch, Value> encode;

  private Network(
      ModelConfig config, Path encoderFolder, Hardware hardware, List<URL> moreSources) {
    boolean longdoc = config.network().equals(LongdocShape.NETWORK);
    if (!longdoc && !config.network().equals(BilinearShape.NETWORK)) {
      throw new BadInputException(
          config.name()
              + " has a \""
              + config.network()
              + "\" network, from a later longcoref. Upgrade to use it.");
    }
    EncoderConfig whole = EncoderConfig.read(encoderFolder);
    EncoderConfig sizes = longdoc ? whole : BilinearShape.of(config.shape()).cut(whole);
    List<URL> sources = new ArrayList<>(Longformer.SOURCES);
    sources.add(longdoc ? LongdocHeads.SOURCE : BilinearHeads.SOURCE);
    sources.addAll(moreSources);
    boolean onGpu = hardware.device() == Device.GPU;
    Torch.useThreads(hardware.threads());
    script = new Script(onGpu ? "cuda:" + hardware.gpu() : "cpu", sources);
    vocabulary = new Vocabulary(encoderFolder);
    encoder = new Longformer(script, encoderFolder, sizes, hardware);
    encode = encoder::encode;
    heads =
        longdoc
            ? new LongdocHeads(script, LongdocShape.of(config.shape()), vocabulary, sizes)
            : new BilinearHeads(script, BilinearShape.of(config.shape()), vocabulary, sizes);
    fullBatch = onGpu ? GPU_BATCH_PIECES : CPU_BATCH_PIECES;
    batchPieces = new AtomicInteger(fullBatch);
    // One batch fills a GPU, so a second at the same time would only take memory.
    encoding = new Semaphore(onGpu ? 1 : Integer.MAX_VALUE, true);
  }

  public static Network load(ModelFiles files, Hardware hardware) {
    Network network = new Network(files.config(), files.encoder(), hardware, List.of());
    SafeTensors.read(files.folder().resolve(ModelFiles.WEIGHTS)).forEach(network.script::store);
    network.encoder.prepareToInfer(network.vocabulary);
    return network;
  }

  /** The encoder alone has weights; the trainer's source supplies the rest. */
  public static Network toTrain(
      ModelConfig config, Path encoderFolder, Hardware hardware, URL trainer) {
    Network network = new Network(config, encoderFolder, hardware, List.of(trainer));
    network.encoder.prepareToTrain(network.vocabulary);
    return network;
  }

  /**
   * Resolves the documents under each of the options, which must agree on their candidates. If the
   * device runs out of memory, batches are halved from then on and the work is done again.
   *
   * @param mentions each document's mentions, or null to find them
   */
  public List<Run> resolve(
      List<Document> documents,
      @Nullable List<List<Span>> mentions,
      List<ResolveOptions> options,
      IntConsumer wordsDone) {
    Progress progress = new Progress(wordsDone);
    while (true) {
      int pieces = batchPieces.get();
      try (Pass pass = new Pass(this, documents, mentions, options)) {
        return pass.run(pieces, progress::add);
      } catch (RuntimeException e) {
        if (!Torch.isOutOfDeviceMemory(e) || pieces == 1) {
          throw e;
        }
        batchPieces.compareAndSet(pieces, pieces / 2);
        progress.startAgain();
      }
    }
  }

  /** Takes each batch's states from here, and not from the encoder. */
  public void encodeWith(Function<Batch, Value> source) {
    encode = source;
  }

  public Script script() {
    return script;
  }

  public Vocabulary vocabulary() {
    return vocabulary;
  }

  public Longformer encoder() {
    return encoder;
  }

  public Heads heads() {
    return heads;
  }

  int fullBatch() {
    return fullBatch;
  }

  /** Whether two batches may be encoded at once. */
  boolean hasRoomForTwo() {
    return fullBatch == CPU_BATCH_PIECES;
  }

  Timed find(Batch batch, Heads.Selection selection) {
    encoding.acquireUninterruptibly();
    long began = System.nanoTime();
    try (Value states = encode.apply(batch)) {
      long encoded = System.nanoTime();
      Heads.Found found = heads.find(batch, states, selection);
      return new Timed(found, encoded - began, System.nanoTime() - encoded);
    } finally {
      encoding.release();
    }
  }

  @Override
  public void close() {
    script.close();
    vocabulary.close();
  }

  /** Reports each word once, however often it is tried. */
  private static final class Progress {
    private final IntConsumer listener;
    private long done;
    private long reported;

    Progress(IntConsumer listener) {
      this.listener = listener;
    }

    void add(int words) {
      done += words;
      if (done > reported) {
        listener.accept((int) (done - reported));
        reported = done;
      }
    }

    void startAgain() {
      done = 0;
    }
  }
}
