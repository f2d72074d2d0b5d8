package org.longcoref.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.bytes.Charsets;
import org.longcoref.cache.CacheSpec;
import org.longcoref.gold.GoldFiles;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Precision;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.train.Course;
import org.longcoref.model.train.Origin;
import org.longcoref.model.train.Recipe;
import org.longcoref.model.train.Trainer;
import org.longcoref.text.Document;
import org.longcoref.text.LabelledDocument;
import org.longcoref.text.Splitter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "train",
    description =
        "Trains or fine-tunes a model, with a cache in the loop. The same command resumes it.",
    showDefaultValues = true,
    sortOptions = false,
    footer = {
      "",
      "Example:",
      "  longcoref train train/ --dev dev/ --from general --epochs 5 --output mine"
    })
final class TrainCommand implements Callable<Integer> {
  private static final String ROBERTA =
      "FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b";

  @Parameters(
      paramLabel = "GOLD",
      arity = "1..*",
      description = "CoNLL, CoNLL-U or JSON Lines files, or folders of them.")
  private List<Path> train;

  @Option(
      names = "--dev",
      paramLabel = "GOLD",
      arity = "1..*",
      required = true,
      description = "Labelled documents that choose the best epoch.")
  private List<Path> dev;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      required = true,
      description = "The model's folder, whose name the model takes.")
  private Path output;

  @Option(
      names = "--description",
      paramLabel = "TEXT",
      description = "A line about the model, for `model info`.")
  private @Nullable String description;

  @Option(
      names = "--encoder",
      paramLabel = "ID|DIR",
      description = "A Longformer or RoBERTa to start from. Default: FacebookAI/roberta-base.")
  private @Nullable String encoder;

  @Option(names = "--from", paramLabel = "MODEL", description = "A model to start from instead.")
  private @Nullable String from;

  @Option(
      names = "--layers",
      paramLabel = "N",
      description = "Use only the encoder's first N layers. Default: all.")
  private @Nullable Integer layers;

  @Option(
      names = "--window",
      paramLabel = "N",
      description = "Narrow the attention window to N pieces. Default: the encoder's own.")
  private @Nullable Integer window;

  @Option(
      names = "--adapted-layers",
      paramLabel = "N",
      description = "Put adapters on the top N layers; 0 trains the heads alone. Default: all.")
  private @Nullable Integer adaptedLayers;

  @Option(names = "--rank", paramLabel = "N", description = "The adapters' rank.")
  private int rank = 32;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "Passes over the training documents; 0 only chooses the thresholds.")
  private int epochs = 20;

  @Option(names = "--rate", paramLabel = "X", description = "The heads' peak learning rate.")
  private double rate = 6e-4;

  @Option(
      names = "--adapter-rate",
      paramLabel = "X",
      description = "The adapters' peak learning rate.")
  private double adapterRate = 6e-4;

  @Option(names = "--cache", paramLabel = "CACHE", description = "The cache in the loop.")
  private String cache = CacheSpec.DEFAULT.toString();

  @Option(names = "--dropout", paramLabel = "SHARE", description = "Dropout inside the encoder.")
  private double dropout = 0.1;

  @Option(
      names = "--masking",
      paramLabel = "SHARE",
      description =
          "Pieces hidden from the encoder. With 0, layers without adapters run only once.")
  private double masking = 0.05;

  @Option(
      names = "--noise",
      paramLabel = "SHARE",
      description = "Mentions filed under a wrong entity, as the model's own mistakes will be.")
  private double noise = 0.1;

  @Option(
      names = "--teacher",
      paramLabel = "MODEL",
      description = "A model that labels the --unlabelled texts.")
  private @Nullable String teacher;

  @Option(
      names = "--unlabelled",
      paramLabel = "FILE",
      arity = "1..*",
      showDefaultValue = Visibility.NEVER,
      description = "Text files to learn from through the teacher.")
  private List<Path> unlabelled = new ArrayList<>();

  @Option(
      names = "--imitation",
      paramLabel = "X",
      description = "The weight of also matching the teacher's word vectors.")
  private double imitation;

  @Option(
      names = "--marks",
      paramLabel = "TYPE",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "Give mentions of these types alone. Default: all.")
  private List<String> marks = new ArrayList<>();

  @Option(names = "--dev-every", paramLabel = "N", description = "Epochs between scores on dev.")
  private int devEvery = 1;

  @Option(names = "--seed", paramLabel = "N", description = "Seeds all that is random.")
  private int seed;

  @Option(names = "--device", paramLabel = "auto|cpu|gpu", description = "Where to train.")
  private Device device = Device.AUTO;

  @Option(
      names = "--precision",
      paramLabel = "auto|fp32|fp16|bf16|int8",
      description = "Of the encoder's products.")
  private Precision precision = Precision.AUTO;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (encoder != null && from != null) {
      throw new BadInputException(
          "--encoder and --from both say where to start. Give one of them.");
    }
    if (teacher == null && (imitation > 0 || !unlabelled.isEmpty())) {
      throw new BadInputException(
          "--unlabelled and --imitation need a model to learn from. Name one with --teacher.");
    }
    Recipe recipe =
        new Recipe(
            layers == null ? 0 : layers,
            window == null ? 0 : window,
            adaptedLayers == null ? Integer.MAX_VALUE : adaptedLayers,
            rank,
            epochs,
            rate,
            adapterRate,
            CacheSpec.parse(cache).toString(),
            dropout,
            masking,
            noise,
            imitation,
            devEvery,
            seed,
            marks);
    List<LabelledDocument> trainDocuments = GoldFiles.read(train);
    List<LabelledDocument> devDocuments = GoldFiles.readLabelled(dev, "choose an epoch by");
    List<Document> texts = unlabelled.stream().map(TrainCommand::readText).toList();

    PrintWriter messages = spec.commandLine().getErr();
    Hardware hardware =
        Hardware.choose(
            new HardwareRequest(device, 0, precision, Runtime.getRuntime().availableProcessors()));
    Origin origin =
        from != null
            ? Origin.of(ModelLocator.locate(from, messages))
            : Origin.of(Encoders.locate(encoder == null ? ROBERTA : encoder, messages));
    String name = String.valueOf(output.toAbsolutePath().normalize().getFileName());
    Course course =
        new Course(
            name,
            description == null ? "" : description,
            origin,
            recipe,
            trainDocuments,
            devDocuments,
            teacher == null ? null : ModelLocator.locate(teacher, messages),
            texts);
    ModelConfig model = new Trainer(course, hardware, messages).train(output);
    spec.commandLine()
        .getOut()
        .printf(
            Locale.ROOT,
            "%s holds the model of epoch %d, with %.2f CoNLL F1 on dev.%n",
            output,
            model.provenance().path("best_epoch").asInt(),
            model.provenance().at("/dev_scores/conll").asDouble());
    return 0;
  }

  private static Document readText(Path file) {
    try {
      return Splitter.split(
          String.valueOf(file.getFileName()),
          Charsets.decode(Files.readAllBytes(file), file.toString()));
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be read. --unlabelled takes text files.", e);
    }
  }
}
