package org.longcoref.udf;

import java.util.Arrays;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;

/** Spark only names a task's GPU. This turns the name into the number that CUDA knows it by. */
final class GpuAssignment {
  private GpuAssignment() {}

  /** Null if Spark assigned none, as it never does in local mode. */
  static @Nullable String addressOf(TaskContext task) {
    ResourceInformation gpus = task.resourcesJMap().get("gpu");
    return gpus == null || gpus.addresses().length == 0 ? null : gpus.addresses()[0];
  }

  /** CUDA counts the devices that CUDA_VISIBLE_DEVICES lists from 0, in the order of that list. */
  static int ordinal(@Nullable String address, @Nullable String visibleDevices) {
    if (address == null) {
      return 0;
    }
    if (visibleDevices != null) {
      int place =
          Arrays.stream(visibleDevices.split(",", -1)).map(String::strip).toList().indexOf(address);
      if (place >= 0) {
        return place;
      }
    }
    if (!address.matches("\\d{1,4}")) {
      throw new BadInputException(
          "Spark assigned the GPU \"%s\", which is neither a number nor in CUDA_VISIBLE_DEVICES. Have the discovery script list GPUs by index."
              .formatted(address));
    }
    return Integer.parseInt(address);
  }
}
