package org.longcoref.model;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import org.longcoref.model.folder.ModelLocator;

/** Loads a bundled model as the command line would. */
public final class Bundled {
  private Bundled() {}

  public static CorefModel load(String name) {
    return CorefModel.load(
        ModelLocator.locate(name, new PrintWriter(System.err, true, StandardCharsets.UTF_8)),
        Hardware.choose(
            new HardwareRequest(
                Device.AUTO, 0, Precision.AUTO, Runtime.getRuntime().availableProcessors())));
  }
}
