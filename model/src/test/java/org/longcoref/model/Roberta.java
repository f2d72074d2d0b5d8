package org.longcoref.model;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.longcoref.model.folder.Encoders;

/** The real base encoder, from the hub. */
public final class Roberta {
  private Roberta() {}

  public static Path folder() {
    return Encoders.locate(
            "FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b",
            new PrintWriter(Writer.nullWriter()))
        .folder();
  }
}
