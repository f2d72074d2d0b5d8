package org.longcoref.model;

import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.longcoref.BadInputException;
import org.longcoref.model.bilinear.Bilinear;
import org.longcoref.model.encoder.EncoderConfig;
import org.longcoref.model.encoder.Longformer;
import org.longcoref.model.encoder.Vocabulary;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.heads.Generation;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.longdoc.Longdoc;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Torch;
import org.longcoref.model.vectors.Vectors;

/** An encoder and its heads in one script, on one device. {@link CorefModel} resolves with it. */
public final class Network implements AutoCloseable {
  private static final List<Generation> GENERATIONS =
      List.of(new Vectors(), new Bilinear(), new Longdoc());

  private final Script script;
  private final Vocabulary vocabulary;
  private final Longformer encoder;
  private final Heads heads;

  /** Only the encoder has weights so far. {@code compile} may add sources of its own. */
  Network(
      ModelConfig config,
      Path encoderFolder,
      IntFunction<Longformer.Arithmetic> byHeadWidth,
      Function<List<URL>, Script> compile) {
    Generation generation = generationOf(config);
    EncoderConfig sizes = generation.encoder(config.shape(), EncoderConfig.read(encoderFolder));
    Longformer.Arithmetic arithmetic = byHeadWidth.apply(sizes.width() / sizes.heads());
    script =
        compile.apply(
            Stream.concat(arithmetic.sources().stream(), generation.sources().stream()).toList());
    vocabulary = new Vocabulary(encoderFolder);
    encoder = new Longformer(script, encoderFolder, sizes, arithmetic);
    heads = generation.heads(config.shape(), script, vocabulary, sizes);
  }

  private Network(Network same, Heads heads) {
    script = same.script;
    vocabulary = same.vocabulary;
    encoder = same.encoder;
    this.heads = heads;
  }

  public static Network load(ModelFiles files, Hardware hardware) {
    return open(files.config(), files.encoder(), hardware, List.of()).withWeightsOf(files);
  }

  /** The heads have no weights yet, and the script also holds the methods of {@code more}. */
  public static Network open(
      ModelConfig config, Path encoderFolder, Hardware hardware, List<URL> more) {
    Torch.useThreads(hardware.threads());
    String device = hardware.device() == Device.GPU ? "cuda:" + hardware.gpu() : "cpu";
    return new Network(
        config,
        encoderFolder,
        hardware::arithmetic,
        sources -> new Script(device, Stream.concat(sources.stream(), more.stream()).toList()));
  }

  Network withWeightsOf(ModelFiles files) {
    SafeTensors.read(files.folder().resolve(ModelFiles.WEIGHTS)).forEach(script::store);
    encoder.prepareToInfer(vocabulary);
    return this;
  }

  /**
   * The same script under heads that take its weights as they now are. Closing either closes both.
   */
  public Network withHeadsOf(ModelConfig config) {
    return new Network(
        this, generationOf(config).heads(config.shape(), script, vocabulary, encoder.config()));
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

  @Override
  public void close() {
    script.close();
    vocabulary.close();
  }

  private static Generation generationOf(ModelConfig config) {
    return GENERATIONS.stream()
        .filter(generation -> generation.name().equals(config.network()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s has a \"%s\" network, from a later longcoref. Upgrade to use it."
                        .formatted(config.name(), config.network())));
  }
}
