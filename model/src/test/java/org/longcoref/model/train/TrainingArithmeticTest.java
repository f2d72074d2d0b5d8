package org.longcoref.model.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.longcoref.model.train.Courses.CPU;
import static org.longcoref.model.train.Courses.QUIET;
import static org.longcoref.model.train.Courses.course;
import static org.longcoref.model.train.Courses.recipe;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.cache.CacheSpec;
import org.longcoref.mention.Mention;
import org.longcoref.mention.MentionReader;
import org.longcoref.model.Hardware;
import org.longcoref.model.Network;
import org.longcoref.model.Precision;
import org.longcoref.model.TestHardware;
import org.longcoref.model.heads.Heads;
import org.longcoref.model.heads.Linker;
import org.longcoref.model.torch.Value;
import org.longcoref.model.torch.Weights;
import org.longcoref.resolve.Entity;
import org.longcoref.resolve.LinkScorer;
import org.longcoref.resolve.LinkScorer.Question;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.resolve.Resolver;
import org.longcoref.text.LabelledDocument;

class TrainingArithmeticTest {
  private static Origin bare;

  @BeforeAll
  static void makeAnEncoder(@TempDir Path folder) throws IOException {
    bare = Courses.bareEncoder(folder);
  }

  @Test
  void theJavaLinkerGivesTheScoresThatTrainingGives() {
    Recipe exact = new Recipe(0, 0, 0, 2, 1, 1e-3, 1e-3, "unbounded", 0, 0, 0, 0, 1, 7, List.of());
    Course course = course(bare, exact, 1);
    Trainer trainer = new Trainer(course, CPU, QUIET);
    LabelledDocument story = Stories.of(1, 90, 6).get(0);
    Random random = new Random(5);
    try (Network network = trainer.network()) {
      Map<String, Weights> weights = trainer.initialWeights(network, course.train());
      weights
          .values()
          .forEach(
              tensor ->
                  IntStream.range(0, tensor.values().length)
                      .forEach(at -> tensor.values()[at] += (float) (0.2 * random.nextGaussian())));
      new Learner(network.script(), weights, exact, 0).useAverage();
      Lessons.Lesson lesson =
          new Lessons(network, bare.shape(exact, course.types()), exact).of(story, random);

      assertThat(scoresInJava(network, lesson, story))
          .hasSizeGreaterThan(400)
          .containsExactly(
              network.script().floatsWithGradients("lesson_scores", lesson.arrays()),
              within(1e-3f));
    }
  }

  @Test
  void everyTensorsGradientMatchesFiniteDifferences() {
    Course course = course(bare, recipe(0, 1, 0), 1);
    Trainer trainer = new Trainer(course, CPU, QUIET);
    Random random = new Random(5);
    try (Network network = trainer.network()) {
      Map<String, Weights> weights = trainer.initialWeights(network, course.train());
      for (Weights tensor : weights.values()) {
        for (int at = 0; at < tensor.values().length; at++) {
          tensor.values()[at] +=
              (float) (0.05 * random.nextGaussian()); // Or "down" would have none.
        }
      }
      Map<String, Object> lesson =
          new Lessons(network, bare.shape(course.recipe(), course.types()), course.recipe())
              .of(Stories.of(1, 40, 6).get(0), random)
              .arrays();
      new Learner(network.script(), weights, course.recipe(), 0).differentiate(lesson);
      float[] gradient = network.script().fetch("state.gradient");
      int at = 0;
      for (Map.Entry<String, Weights> entry : weights.entrySet()) {
        float[] values = entry.getValue().values();
        float[] slope = Arrays.copyOfRange(gradient, at, at + values.length);
        at += values.length;
        double length =
            Math.sqrt(IntStream.range(0, slope.length).mapToDouble(i -> slope[i] * slope[i]).sum());
        double step = 0.003;
        shift(values, slope, step / length);
        float above =
            new Learner(network.script(), weights, course.recipe(), 0).differentiate(lesson);
        shift(values, slope, -2 * step / length);
        float below =
            new Learner(network.script(), weights, course.recipe(), 0).differentiate(lesson);
        shift(values, slope, step / length);
        assertThat((above - below) / (2 * step))
            .as(entry.getKey())
            .isCloseTo(length, within(0.03 * length + 6e-5));
      }
    }
  }

  @Test
  void gradientsInInt8PointWhereThoseInFp32Do() {
    Map<String, float[]> exact = gradients(CPU);
    gradients(TestHardware.cpu(Precision.INT8, 1))
        .forEach(
            (name, rounded) -> {
              if (name.startsWith("adapters.")) {
                float[] right = exact.get(name);
                double error =
                    IntStream.range(0, right.length)
                        .mapToDouble(at -> Math.pow(rounded[at] - right[at], 2))
                        .sum();
                double size =
                    IntStream.range(0, right.length).mapToDouble(at -> right[at] * right[at]).sum();
                assertThat(Math.sqrt(error / size)).as(name).isStrictlyBetween(0.0, 0.2);
              }
            });
  }

  /** Links as the labels say, and gives every score that the linker gave on the way. */
  private static float[] scoresInJava(
      Network network, Lessons.Lesson lesson, LabelledDocument story) {
    int[] labels = (int[]) lesson.arrays().get("labels");
    FloatBuffer scores = FloatBuffer.allocate(((int[]) lesson.arrays().get("pairs")).length / 4);
    Heads heads = network.heads();
    try (Value states = network.encoder().encode(lesson.batch());
        Linker linker = heads.linker()) {
      Heads.Found found =
          heads.find(
              lesson.batch(),
              states,
              new Heads.Given(List.of(story.clusters().stream().flatMap(List::stream).toList())));
      linker.turnTo(found);
      LinkScorer guided =
          new LinkScorer() {
            @Override
            public float[] score(Question question) {
              scores.put(linker.score(question));
              float[] truth = new float[question.entities().size()];
              for (int at = 0; at < truth.length; at++) {
                truth[at] =
                    labels[question.entities().get(at).last().number()]
                            == labels[question.mention().number()]
                        ? 1
                        : -1;
              }
              return truth;
            }

            @Override
            public void update(Entity entity, Mention mention) {
              linker.update(entity, mention);
            }

            @Override
            public void release(Entity entity) {
              linker.release(entity);
            }
          };
      new Resolver(
              story.document(), new ResolveOptions(CacheSpec.parse("unbounded"), false, 0), guided)
          .link(new MentionReader(heads.wording(story.document())).read(found.candidates().get(0)));
    }
    return scores.array();
  }

  private static Map<String, float[]> gradients(Hardware hardware) {
    Course course = course(bare, recipe(0, 1, 0), 1);
    Trainer trainer = new Trainer(course, hardware, QUIET);
    try (Network network = trainer.network()) {
      Map<String, Weights> weights =
          bare.weights(
              bare.shape(course.recipe(), course.types()),
              network.encoder().config(),
              course.recipe());
      Random random = new Random(5);
      weights.forEach(
          (name, tensor) -> {
            for (int at = 0; name.endsWith(".up") && at < tensor.values().length; at++) {
              tensor.values()[at] = (float) (0.05 * random.nextGaussian());
            }
          });
      new Learner(network.script(), weights, course.recipe(), 0)
          .differentiate(
              new Lessons(network, bare.shape(course.recipe(), course.types()), course.recipe())
                  .of(Stories.of(1, 40, 6).get(0), random)
                  .arrays());
      FloatBuffer flat = FloatBuffer.wrap(network.script().fetch("state.gradient"));
      Map<String, float[]> gradients = new LinkedHashMap<>();
      weights.forEach(
          (name, tensor) -> {
            gradients.put(name, new float[tensor.values().length]);
            flat.get(gradients.get(name));
          });
      return gradients;
    }
  }

  private static void shift(float[] values, float[] direction, double by) {
    for (int at = 0; at < values.length; at++) {
      values[at] += direction[at] == 0 ? 0 : (float) (by * direction[at]);
    }
  }
}
