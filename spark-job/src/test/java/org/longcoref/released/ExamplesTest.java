package org.longcoref.released;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.longcoref.tables.TestSpark;

/** The release's Java examples, compiled against today's classes. PySparkExampleIT has Python's. */
class ExamplesTest {
  @TempDir Path classes;

  @Test
  void plainJavaRuns() throws Exception {
    try (URLClassLoader loader = compile("PlainJava")) {
      Supplier<List<String>> example = create(loader, "PlainJava");

      assertThat(example.get())
          .containsExactly(
              "Nora: Nora 0-4",
              "Nora: She 11-14",
              "texts 2, type null",
              "refused",
              "ca 2",
              "turns 2");
    }
  }

  @Test
  void theTransformerRuns() throws Exception {
    try (URLClassLoader loader = compile("OnSpark")) {
      UnaryOperator<Dataset<Row>> example = create(loader, "OnSpark");

      Dataset<Row> resolved =
          example.apply(TestSpark.session().sql("SELECT 'Nora left. She was late.' AS body"));

      assertThat(
              resolved
                  .selectExpr("clusters[0].name", "more[0].mention_count")
                  .first()
                  .mkString(" "))
          .isEqualTo("Nora 2");
    }
  }

  private URLClassLoader compile(String name) throws IOException {
    ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    String source = Release.FOLDER.resolve("examples/" + name + ".java").toString();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, complaints, "-proc:none", "-d", classes.toString(), source);
    assertThat(status).as(complaints.toString(UTF_8)).isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T create(ClassLoader loader, String name) throws ReflectiveOperationException {
    return (T) loader.loadClass(name).getConstructor().newInstance();
  }
}
