package org.longcoref.model.train;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.longcoref.BadInputException;
import org.longcoref.model.folder.Encoders;
import org.longcoref.model.folder.ModelConfig;
import org.longcoref.model.folder.ModelFiles;
import org.longcoref.model.folder.ModelLocator;
import org.longcoref.model.hub.AtomicFiles;
import org.longcoref.model.hub.Checksums;
import org.longcoref.model.torch.SafeTensors;
import org.longcoref.model.torch.Weights;

/**
 * The output of a training run: the best model so far, once that beats the start, and until the run
 * ends a subfolder from which it resumes. Every file appears whole or not at all.
 */
final class TrainingFolder implements AutoCloseable {
  /** How far a run has come, and its optimiser's state. */
  record Checkpoint(int steps, double startScore, double bestScore, Map<String, Weights> state) {}

  private static final String PROGRESS = "progress";

  private static final String SCRATCH = "scratch";
  private static final Pattern DRAFT = Pattern.compile("\\.[0-9a-f-]{36}\\.incomplete");

  private final Path folder;
  private final boolean existed;
  private final Path courseFile;
  private final Path work;
  private final Path checkpoint;
  private final FileChannel course;

  /** Claims the folder for a course, or takes up that course's unfinished run. */
  TrainingFolder(Path folder, JsonNode description) throws IOException {
    this.folder = folder;
    this.work = folder.resolve("training");
    this.checkpoint = work.resolve("checkpoint.safetensors");
    this.existed = Files.exists(folder);
    this.courseFile = work.resolve("course.json");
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
    Files.createDirectories(work.resolve(SCRATCH));
  }

  Optional<Checkpoint> checkpoint() {
    if (!Files.exists(checkpoint)) {
      return Optional.empty();
    }
    Map<String, Weights> state = SafeTensors.read(checkpoint);
    float[] progress = Objects.requireNonNull(state.get(PROGRESS)).values();
    return Optional.of(new Checkpoint((int) progress[0], progress[1], progress[2], state));
  }

  void save(Checkpoint saved) throws IOException {
    Map<String, Weights> tensors = new LinkedHashMap<>(saved.state);
    tensors.put(
        PROGRESS,
        new Weights(
            new int[] {3},
            new float[] {(float) saved.steps, (float) saved.startScore, (float) saved.bestScore}));
    AtomicFiles.create(checkpoint, draft -> SafeTensors.write(draft, tensors));
  }

  /** Where the best model so far lies, whether or not it has been published. */
  Path best() {
    return work;
  }

  /** Adds the weights' checksum to the model's provenance. */
  void keepAsBest(ModelConfig config, Map<String, Weights> weights) throws IOException {
    Path file = work.resolve(ModelFiles.WEIGHTS);
    AtomicFiles.create(file, draft -> SafeTensors.writeHalf(draft, weights));
    ((ObjectNode) config.provenance()).put(ModelLocator.WEIGHTS_SHA256, Checksums.sha256(file));
    saveConfig(config);
  }

  void saveConfig(ModelConfig config) throws IOException {
    config.write(work.resolve(SCRATCH));
    AtomicFiles.publish(scratch(ModelFiles.CONFIG), work.resolve(ModelFiles.CONFIG));
  }

  /** Makes the best so far the folder's model. */
  void publish(Encoders.Located encoder) throws IOException {
    if (encoder.base() == null && !isPublished()) {
      Encoders.copyInto(encoder.folder(), folder);
    }
    for (String name : List.of(ModelFiles.WEIGHTS, ModelFiles.CONFIG)) {
      AtomicFiles.publish(
          Files.copy(work.resolve(name), scratch(name), StandardCopyOption.REPLACE_EXISTING),
          folder.resolve(name));
    }
  }

  boolean isPublished() {
    return Files.exists(folder.resolve(ModelFiles.CONFIG));
  }

  boolean canResume() {
    return Files.exists(checkpoint);
  }

  /** A place for what can be computed again, which is removed when training ends. */
  Path scratch(String name) {
    return work.resolve(SCRATCH).resolve(name);
  }

  /**
   * Removes what served the training, and nothing that was put beside it. With no model, the folder
   * is as it was.
   */
  void finish() throws IOException {
    Files.deleteIfExists(checkpoint);
    FileUtils.deleteDirectory(work.resolve(SCRATCH).toFile());
    for (String name : namesIn(work)) {
      if (List.of(ModelFiles.WEIGHTS, ModelFiles.CONFIG).contains(name)
          || DRAFT.matcher(name).matches()) {
        Files.delete(work.resolve(name));
      }
    }
    Files.delete(courseFile);
    for (Path own : existed ? List.of(work) : List.of(work, folder)) {
      if (namesIn(own).isEmpty()) {
        Files.delete(own);
      }
    }
  }

  private static List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  @Override
  public void close() throws IOException {
    course.close();
  }

  private void requireUnused() throws IOException {
    if (!Files.exists(folder)) {
      return;
    }
    // A kill may have come before the course was written.
    if (Files.isDirectory(folder)
        && (namesIn(folder).isEmpty()
            || (namesIn(folder).size() == 1
                && Files.isDirectory(work)
                && namesIn(work).stream().allMatch(DRAFT.asMatchPredicate())))) {
      return;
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
