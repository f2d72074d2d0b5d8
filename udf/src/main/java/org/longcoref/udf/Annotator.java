package org.longcoref.udf;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Precision;
import org.longcoref.resolve.Resolution;
import org.longcoref.resolve.ResolveOptions;
import org.longcoref.text.Document;

/**
 * The body of a {@code mapPartitions}: it resolves a partition's documents in batches, on the
 * executor's one copy of the model and on the GPU that Spark assigned to the task.
 *
 * @param threads for each task; 0 takes the cores that Spark gave it
 */
public record Annotator(
    ShippedModel model, ResolveOptions options, Device device, Precision precision, int threads)
    implements Serializable {
  /** Empty documents add no words to a batch, and must not make it endless. */
  private static final int MAX_BATCH_DOCUMENTS = 10_000;

  /** An item of the partition, and its document's entities. */
  public record Annotated<T>(T item, Resolution resolution) {}

  /**
   * Where a task runs.
   *
   * @param assignedGpu the address that Spark gave it, if any
   * @param modelLoads how often its JVM has loaded a model
   */
  public record Placement(
      Hardware hardware, @Nullable String assignedGpu, int threads, int modelLoads) {}

  public Annotator withThreads(int count) {
    return new Annotator(model, options, device, precision, count);
  }

  /**
   * Within a task, resolves items lazily and in order.
   *
   * @param wordsDone told of each stretch of words, also within a long document
   */
  public <T> Iterator<Annotated<T>> annotate(
      Iterator<T> items, Function<T, Document> documentOf, IntConsumer wordsDone) {
    if (!items.hasNext()) {
      return List.<Annotated<T>>of().iterator();
    }
    CorefModel shared = loaded();
    return new Iterator<>() {
      private final Queue<Annotated<T>> ready = new ArrayDeque<>();

      @Override
      public boolean hasNext() {
        return !ready.isEmpty() || items.hasNext();
      }

      @Override
      public Annotated<T> next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        if (ready.isEmpty()) {
          resolveBatch();
        }
        return ready.remove();
      }

      private void resolveBatch() {
        List<T> batch = new ArrayList<>();
        List<Document> documents = new ArrayList<>();
        long words = 0;
        while (words < shared.batchWords()
            && batch.size() < MAX_BATCH_DOCUMENTS
            && items.hasNext()) {
          T item = items.next();
          Document document = documentOf.apply(item);
          batch.add(item);
          documents.add(document);
          words += document.wordCount();
        }
        List<Resolution> resolutions = shared.resolve(documents, options, wordsDone);
        for (int i = 0; i < batch.size(); i++) {
          ready.add(new Annotated<>(batch.get(i), resolutions.get(i)));
        }
      }
    };
  }

  /** The executor's copy, which the calling task may use until it ends, and must not close. */
  public CorefModel loaded() {
    TaskContext task = task();
    return holdFor(task).model.withThreads(threadsOf(task));
  }

  /** Within a task, loads the model if need be and says where it is. */
  public Placement placement() {
    TaskContext task = task();
    return new Placement(
        holdFor(task).hardware,
        GpuAssignment.addressOf(task),
        threadsOf(task),
        ExecutorModels.loads());
  }

  /** Loads the model into this JVM ahead of the tasks of an embedded Spark. */
  public Hardware preload() {
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorModels.Loaded loaded =
        ExecutorModels.hold(model, new HardwareRequest(device, 0, precision, cores), null);
    ExecutorModels.release(loaded);
    return loaded.hardware;
  }

  /** How often this JVM has loaded a model. */
  public static int modelLoads() {
    return ExecutorModels.loads();
  }

  private ExecutorModels.Loaded holdFor(TaskContext task) {
    String address = GpuAssignment.addressOf(task);
    int gpu =
        device == Device.CPU
            ? 0
            : GpuAssignment.ordinal(address, System.getenv("CUDA_VISIBLE_DEVICES"));
    ExecutorModels.Loaded loaded =
        ExecutorModels.hold(
            model, new HardwareRequest(device, gpu, precision, threadsOf(task)), address);
    task.addTaskCompletionListener(
        (TaskCompletionListener) finished -> ExecutorModels.release(loaded));
    return loaded;
  }

  private int threadsOf(TaskContext task) {
    return threads > 0 ? threads : task.cpus();
  }

  private static TaskContext task() {
    return Objects.requireNonNull(TaskContext.get(), "An Annotator runs within a Spark task");
  }
}
