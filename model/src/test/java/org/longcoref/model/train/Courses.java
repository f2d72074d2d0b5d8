package org.longcoref.model.train;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.longcoref.model.Hardware;
import org.longcoref.model.TestHardware;
import org.longcoref.model.TinyModel;
import org.longcoref.model.folder.Encoders;

/** Courses of training that take seconds. */
final class Courses {
  static final Hardware CPU = TestHardware.ONE_THREAD;
  static final PrintWriter QUIET = new PrintWriter(Writer.nullWriter());

  private Courses() {}

  static Origin bareEncoder(Path folder) throws IOException {
    return Origin.of(new Encoders.Located(TinyModel.encoder(folder.resolve("encoder")), null));
  }

  static Recipe recipe(int layers, int epochs, double imitation) {
    return new Recipe(
        layers,
        0,
        2,
        2,
        epochs,
        2e-2,
        1e-2,
        "dual:3+3",
        0.05,
        0.01,
        0.02,
        imitation,
        1,
        7,
        List.of());
  }

  static Course course(Origin origin, Recipe recipe, int documents) {
    return new Course(
        "toy",
        "",
        origin,
        recipe,
        Stories.of(documents, 12, 1),
        Stories.of(4, 12, 2),
        null,
        List.of());
  }
}
