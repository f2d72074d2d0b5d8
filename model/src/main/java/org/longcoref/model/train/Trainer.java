package org.longcoref.model.train;

import static org.longcoref.message.Plural.count;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.message.Progress;
import org.longcoref.model.Hardware;
import org.longcoref.model.KnownAnswer;
import org.longcoref.model.Network;
import org.longcoref.model.encoder.Batch;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Script;
import org.longcoref.model.torch.Torch;
import org.longcoref.model.torch.Value;
import org.longcoref.model.torch.Weights;
import org.longcoref.model.vectors.VectorShape;
import org.longcoref.model.vectors.Vectors;
import org.longcoref.score.ScoreOptions;
import org.longcoref.score.Scores;
import org.longcoref.text.LabelledDocument;

/**
 * Trains a model, a passage to a step, and keeps the epoch that is best on dev. All that is random
 * in a step depends only on the seed and the step's number, so a resumed run ends as an unbroken
 * one.
 */
public final class Trainer {
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofMinutes(2);

  /** Marks the provenance of a model whose thresholds have been chosen. */
  private static final String CALIBRATED = "calibrated";

  private static final int CALIBRATION_PASSAGES = 4;
  private static final float LARGEST_HALF = 65_504;

  private final Course course;
  private final Recipe recipe;
  private final Hardware hardware;
  private final VectorShape shape;
  private final PrintWriter messages;
  private Duration checkpointInterval = CHECKPOINT_INTERVAL;
  private double startScore;
  private double bestScore = -1;

  public Trainer(Course course, Hardware hardware, PrintWriter messages) {
    this.course = course;
    this.recipe = course.recipe();
    this.hardware = hardware;
    this.shape = course.origin().shape(recipe, course.types());
    this.messages = messages;
    if (recipe.epochs() == 0
        && (course.origin().needsNewLinker() || !course.origin().isCalibratedFor(shape))) {
      throw new BadInputException(
          "--epochs 0 only chooses thresholds, so it needs --from a model that this release trained, with all of its layers.");
    }
    if (course.train().stream().allMatch(document -> document.entities().isEmpty())) {
      throw new BadInputException(
          "The training documents have no labelled mentions. Name files with coreference labels.");
    }
  }

  Trainer checkpointingEvery(Duration interval) {
    checkpointInterval = interval;
    return this;
  }

  /** Writes the model into a folder, or resumes there. Gives its config. */
  public ModelConfig train(Path output) throws IOException {
    Encoders.Located encoder = course.origin().encoder();
    try (TrainingFolder folder = new TrainingFolder(output, course.describe())) {
      try (Network network = network();
          Teacher teacher =
              course.teacher() == null ? null : new Teacher(course.teacher(), hardware)) {
        if (recipe.epochs() == 0) {
          adopt(folder);
          calibrate(network, folder);
        } else {
          learn(network, teacher, folder);
          requireProgress(calibrate(network, folder));
        }
      } catch (RuntimeException | OutOfMemoryError e) {
        // What would end the same way again must not stand in the way of a corrected command.
        if (!folder.isPublished() && (e instanceof BadInputException || !folder.canResume())) {
          folder.finish();
        }
        throw e;
      }
      ModelFiles files = new ModelFiles(folder.best(), encoder.folder());
      ModelConfig config = files.config();
      ((ObjectNode) config.provenance()).set(KnownAnswer.FIELD, KnownAnswer.of(files).toJson());
      folder.saveConfig(config);
      folder.publish(encoder);
      folder.finish();
      return config;
    }
  }

  private void requireProgress(double score) {
    if (!beatsTheStart(score)) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "Training never beat its start on dev: %.2f CoNLL F1 at best, against %.2f. No model is written. Check the labels, whose mentions include their last word; or try a lower --rate, or more --epochs.",
              score,
              startScore));
    }
  }

  /** A checkpoint keeps scores as floats. A perfect one can only be equalled. */
  private boolean beatsTheStart(double score) {
    return (float) score > (float) startScore || (float) score == 100;
  }

  Network network() {
    Network network =
        Network.open(
            config(shape, course.describe()),
            course.origin().encoder().folder(),
            hardware,
            List.of(Script.source(Trainer.class, "training")));
    network.encoder().prepareToTrain(network.vocabulary());
    return network;
  }

  /** Takes the weights of the start as they are. */
  private void adopt(TrainingFolder folder) throws IOException {
    Path weights =
        Objects.requireNonNull(course.origin().model()).folder().resolve(ModelFiles.WEIGHTS);
    folder.keepAsBest(
        config(shape, course.describe().put("best_epoch", 0)), SafeTensors.read(weights));
  }

  private void learn(Network network, @Nullable Teacher teacher, TrainingFolder folder)
      throws IOException {
    int frozenLayers = recipe.frozenLayers(shape.layers());
    List<LabelledDocument> passages = Passages.of(course.train(), network.heads());
    Learner learner =
        new Learner(network.script(), initialWeights(network, passages), recipe, frozenLayers);
    Teacher imitated = recipe.imitation() > 0 ? teacher : null;
    if (imitated != null) {
      imitated.requireLike(course.origin());
    }
    if (teacher != null) {
      messages.println(
          "The teacher is labelling "
              + count(course.unlabelled().size(), "document", "documents")
              + ".");
      passages.addAll(Passages.of(teacher.label(course.unlabelled(), folder), network.heads()));
    }
    int step = resume(folder, learner);
    learner.useAverage();
    if (course.scoring().singletons() == ScoreOptions.Singletons.DROP) {
      messages.println("Dev marks no singletons, so they are left out of its scores.");
    }
    if (course.origin().needsNewLinker()) {
      messages.println(
          "The start is of the first release, so it gives its encoder, adapters and mention finder, and a new linker is trained.");
    } else if (step == 0 && course.origin().model() != null) {
      startScore = scoreDev(network, folder).conll();
      messages.printf(Locale.ROOT, "The start: dev %.2f CoNLL F1.%n", startScore);
    }
    int steps = recipe.epochs() * passages.size();
    messages.printf(
        Locale.ROOT,
        "Training on %s: %s of %s.%n",
        hardware.description(),
        count(recipe.epochs(), "epoch", "epochs"),
        count(passages.size(), "passage", "passages"));

    Lessons lessons = new Lessons(network, shape, recipe);
    KeptStates kept = frozen(network, folder).kept();
    DoubleSummaryStatistics losses = new DoubleSummaryStatistics();
    Timer checkpoints = new Timer(checkpointInterval);
    try (Progress progress = new Progress(messages, "steps", step, steps)) {
      for (; step < steps; step++) {
        SplittableRandom random = new SplittableRandom(recipe.seed() << 32 | step);
        int number = passageAt(step, passages.size());
        Lessons.Lesson lesson =
            lessons.of(
                kept == null ? Passages.varied(passages.get(number), random) : passages.get(number),
                random);
        if (kept != null) {
          lesson.arrays().put("frozen", kept.of(lesson.batch().segments().get(0)).values());
          lesson.arrays().put("frozen_layers", new int[] {frozenLayers});
        }
        lesson.arrays().put("seed", new int[] {random.nextInt(Integer.MAX_VALUE)});
        if (imitated != null) {
          try (Value words = imitated.wordVectors(lesson.batch())) {
            network.script().run("imitate", words);
          }
          lesson.arrays().put("imitation", new float[] {(float) recipe.imitation()});
        }
        float loss = learner.differentiate(lesson.arrays());
        requireFinite(Float.isFinite(loss));
        losses.accept(loss);
        learner.descend(step, steps);
        if ((step + 1) % (passages.size() * recipe.devEvery()) == 0 || step + 1 == steps) {
          String news = endEpoch((step + 1) / passages.size(), network, learner, folder);
          progress.clear();
          messages.printf(Locale.ROOT, "%s; loss %.3f%n", news, losses.getAverage());
          losses = new DoubleSummaryStatistics();
        }
        progress.show(step + 1L);
        if (checkpoints.isDue()) {
          folder.save(
              new TrainingFolder.Checkpoint(step + 1, startScore, bestScore, learner.state()));
        }
      }
    }
  }

  private static void requireFinite(boolean finite) {
    if (!finite) {
      throw new BadInputException(
          "Training diverged: its numbers grew without bound. Give a lower --rate and --adapter-rate.");
    }
  }

  private int resume(TrainingFolder folder, Learner learner) {
    TrainingFolder.Checkpoint checkpoint = folder.checkpoint().orElse(null);
    if (checkpoint == null) {
      return 0;
    }
    learner.restore(checkpoint.state());
    startScore = checkpoint.startScore();
    bestScore = checkpoint.bestScore();
    messages.println("Resuming after step " + checkpoint.steps() + ".");
    return checkpoint.steps();
  }

  private int passageAt(int step, int passages) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, passages).boxed().toList());
    Collections.shuffle(order, new Random(recipe.seed() * 1_000_003 + step / passages));
    return order.get(step % passages);
  }

  Map<String, Weights> initialWeights(Network network, List<LabelledDocument> passages) {
    Map<String, Weights> weights =
        course.origin().weights(shape, network.encoder().config(), recipe);
    if (!course.origin().isCalibratedFor(shape)) {
      Heads heads = network.heads();
      Batch sample =
          new Batch(
              passages.stream()
                  .limit(CALIBRATION_PASSAGES)
                  .map(passage -> heads.segments(heads.wording(passage.document())).next())
                  .toList());
      try (Value states = network.encoder().encode(sample)) {
        float[] both = network.script().floats("mean_and_scale", states);
        int width = both.length / 2;
        weights.put("heads.shift", new Weights(new int[] {width}, Arrays.copyOf(both, width)));
        weights.put(
            "heads.scale",
            new Weights(new int[] {width}, Arrays.copyOfRange(both, width, both.length)));
      }
    }
    return weights;
  }

  private String endEpoch(int epoch, Network network, Learner learner, TrainingFolder folder)
      throws IOException {
    Map<String, Weights> average = learner.average();
    requireFinite(average.values().stream().allMatch(Trainer::fitsHalfPrecision));
    learner.useAverage();
    Scores scores = scoreDev(network, folder);
    boolean best = (float) scores.conll() >= (float) bestScore;
    if (best) {
      bestScore = scores.conll();
      ObjectNode provenance =
          course
              .describe()
              .put("best_epoch", epoch)
              .put("start_conll", startScore)
              .put("trained_on", hardware.description())
              .put("library", Torch.version());
      provenance.set("dev_scores", scores.toJson());
      folder.keepAsBest(config(shape, provenance), average);
      if (beatsTheStart(bestScore)) {
        folder.publish(course.origin().encoder());
      }
    }
    return String.format(
        Locale.ROOT,
        "Epoch %d: dev %.2f CoNLL F1%s, %.2f mention F1",
        epoch,
        scores.conll(),
        best ? " (best)" : "",
        scores.mentions().f1());
  }

  private static boolean fitsHalfPrecision(Weights weights) {
    float[] values = weights.values();
    return IntStream.range(0, values.length).allMatch(at -> Math.abs(values[at]) <= LARGEST_HALF);
  }

  /** Gives the score with the best thresholds. */
  private double calibrate(Network network, TrainingFolder folder) throws IOException {
    ModelConfig best = ModelConfig.read(folder.best());
    ObjectNode provenance = (ObjectNode) best.provenance();
    if (provenance.has(CALIBRATED)) {
      return provenance.at("/dev_scores/conll").asDouble();
    }
    SafeTensors.read(folder.best().resolve(ModelFiles.WEIGHTS)).forEach(network.script()::store);
    KeptStates kept =
        new KeptStates(
            network.script(),
            frozen(network, folder).encoder(),
            name -> folder.scratch("dev-" + name));
    Examiner examiner = new Examiner(network, course, hardware);
    Calibration chosen =
        Calibration.choose(
            thresholds -> examiner.score(config(shape.with(thresholds), provenance), kept));
    provenance.put(CALIBRATED, true).set("dev_scores", chosen.scores().toJson());
    folder.saveConfig(config(shape.with(chosen.thresholds()), provenance));
    messages.printf(
        Locale.ROOT,
        "With thresholds of %.1f for mentions and %.1f for links: dev %.2f CoNLL F1.%n",
        chosen.thresholds().mention(),
        chosen.thresholds().link(),
        chosen.scores().conll());
    return chosen.scores().conll();
  }

  private Scores scoreDev(Network network, TrainingFolder folder) {
    return new Examiner(network, course, hardware)
        .score(config(shape, course.describe()), frozen(network, folder).encoder());
  }

  private FrozenLayers frozen(Network network, TrainingFolder folder) {
    return new FrozenLayers(network, recipe, shape.layers(), folder);
  }

  private ModelConfig config(VectorShape chosen, ObjectNode provenance) {
    return new ModelConfig(
        ModelConfig.FORMAT_VERSION,
        course.name(),
        course.description(),
        course.origin().encoder().base(),
        true,
        Vectors.NAME,
        chosen.toJson(),
        provenance);
  }
}
