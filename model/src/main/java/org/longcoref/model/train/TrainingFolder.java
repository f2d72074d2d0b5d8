package org.longcoref.model.train;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.longcoref.BadInputException;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.hub.Checksums;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;

/**
 * The output of a training run: the best model so far and, until the run ends, a subfolder from
 * which it resumes. Every file appears whole or not at all.
 */
final class TrainingFolder implements AutoCloseable {
  /** How far a run has come, and its optimiser's state. */
  record Checkpoint(int steps, double bestScore, Map<String, Weights> state) {}

  private static final String PROGRESS = "progress";

  private final Path folder;
  private final Path work;
  private final Path checkpoint;
  private final FileChannel course;

  /** Claims the folder for a course, or takes up that course's unfinished run. */
  TrainingFolder(Path folder, JsonNode description) throws IOException {
    this.folder = folder;
    this.work = folder.resolve("training");
    this.checkpoint = work.resolve("checkpoint.safetensors");
    Path courseFile = work.resolve("course.json");
    if (Files.exists(courseFile)) {
      requireSame(
          ModelConfig.JSON.readTree(courseFile.toFile()),
          ModelConfig.JSON.readTree(description.toString()));
    } else {
      requireUnused();
      Files.createDirectories(work);
      AtomicFiles.create(courseFile, draft -> Files.writeString(draft, description.toString()));
    }
    course = FileChannel.open(courseFile, StandardOpenOption.WRITE);
    if (course.tryLock() == null) {
      course.close();
      throw new BadInputException(
          "Another run is training into " + folder + ". Wait for it, or name another --output.");
    }
  }

  Optional<Checkpoint> checkpoint() {
    if (!Files.exists(checkpoint)) {
      return Optional.empty();
    }
    Map<String, Weights> state = SafeTensors.read(checkpoint);
    float[] progress = Objects.requireNonNull(state.get(PROGRESS)).values();
    return Optional.of(new Checkpoint((int) progress[0], progress[1], state));
  }

  void save(Checkpoint saved) throws IOException {
    Map<String, Weights> tensors = new LinkedHashMap<>(saved.state);
    tensors.put(
        PROGRESS,
        new Weights(new int[] {2}, new float[] {(float) saved.steps, (float) saved.bestScore}));
    AtomicFiles.create(checkpoint, draft -> SafeTensors.write(draft, tensors));
  }

  /** Replaces the model, and adds its weights' checksum to its provenance. */
  void saveModel(ModelConfig config, Map<String, Weights> weights) throws IOException {
    Path draft = work.resolve(ModelFiles.WEIGHTS);
    SafeTensors.writeHalf(draft, weights);
    ((ObjectNode) config.provenance()).put(ModelLocator.WEIGHTS_SHA256, Checksums.sha256(draft));
    AtomicFiles.publish(draft, folder.resolve(ModelFiles.WEIGHTS));
    saveConfig(config);
  }

  void saveConfig(ModelConfig config) throws IOException {
    config.write(work);
    AtomicFiles.publish(work.resolve(ModelFiles.CONFIG), folder.resolve(ModelFiles.CONFIG));
  }

  /** A place for what can be computed again, which is removed when training ends. */
  Path scratch(String name) {
    return work.resolve(name);
  }

  /** Leaves the model alone in the folder. */
  void finish() throws IOException {
    try (Stream<Path> files = Files.list(work)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(work);
  }

  @Override
  public void close() throws IOException {
    course.close();
  }

  private void requireUnused() throws IOException {
    if (!Files.exists(folder)) {
      return;
    }
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        if (files.allMatch(work::equals)) {
          return;
        }
      }
    }
    throw new BadInputException(
        folder
            + " is already in use, and holds no unfinished training. Name a new or empty folder with --output.");
  }

  private void requireSame(JsonNode before, JsonNode now) {
    List<String> changed = new ArrayList<>();
    for (JsonNode side : List.of(before, now)) {
      side.fieldNames()
          .forEachRemaining(
              part -> {
                if (!before.path(part).equals(now.path(part)) && !changed.contains(part)) {
                  changed.add(part);
                }
              });
    }
    if (!changed.isEmpty()) {
      throw new BadInputException(
          folder
              + " holds unfinished training with another "
              + String.join(" and ", changed)
              + ". Repeat its command to resume it, or name another --output.");
    }
  }
}
