package org.longcoref.udf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.longcoref.model.CorefModel;
import org.longcoref.model.Device;
import org.longcoref.model.Hardware;
import org.longcoref.model.HardwareRequest;
import org.longcoref.model.Precision;
import org.slf4j.LoggerFactory;

/**
 * The models loaded in this JVM. This is a singleton because Spark gives tasks nothing else to
 * share, and a load takes seconds and half a gigabyte.
 *
 * <p>A model stays between tasks and jobs. It is closed when another is loaded onto its device
 * while no task holds it.
 */
final class ExecutorModels {
  private record Key(String checksum, Device device, int gpu, Precision precision) {}

  private static final Map<Key, Loaded> LOADED = new HashMap<>();
  private static int loads;

  /** A model, with a count of the tasks that hold it. */
  static final class Loaded {
    final CorefModel model;
    final Hardware hardware;
    private int holders;

    private Loaded(CorefModel model, Hardware hardware) {
      this.model = model;
      this.hardware = hardware;
    }
  }

  private ExecutorModels() {}

  static synchronized Loaded hold(
      ShippedModel model, HardwareRequest request, @Nullable String assignedGpu) {
    Key key = new Key(model.checksum(), request.device(), request.gpu(), request.precision());
    Loaded loaded = LOADED.get(key);
    if (loaded == null) {
      closeIdleOn(request.gpu());
      loaded = load(model, request);
      LOADED.put(key, loaded);
      loads++;
      LoggerFactory.getLogger(ExecutorModels.class)
          .info(
              "Loaded model {} on {}; assigned GPU {}, CUDA ordinal {}",
              model.checksum(),
              loaded.hardware.description(),
              assignedGpu == null ? "none" : assignedGpu,
              request.gpu());
    }
    loaded.holders++;
    return loaded;
  }

  static synchronized void release(Loaded loaded) {
    loaded.holders--;
  }

  static synchronized int loads() {
    return loads;
  }

  private static Loaded load(ShippedModel model, HardwareRequest request) {
    try {
      return NativesLock.holding(
          () -> {
            Hardware hardware = Hardware.choose(request);
            return new Loaded(CorefModel.load(model.files(), hardware), hardware);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void closeIdleOn(int gpu) {
    for (Key key : LOADED.keySet().stream().filter(other -> other.gpu() == gpu).toList()) {
      Loaded loaded = LOADED.get(key);
      if (loaded != null && loaded.holders == 0) {
        LOADED.remove(key);
        loaded.model.close();
      }
    }
  }
}
