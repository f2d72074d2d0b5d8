package org.longcoref.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;
import org.longcoref.BadInputException;
import org.longcoref.corpus.LakeFormat;

/**
 * Spark's connectors for Delta and Iceberg. They are the user's to add, but the launcher can fetch
 * them.
 */
final class Connectors {
  /** The launcher's script, which prints the paths of a connector's jars. */
  private static final String FETCHER = "longcoref.fetchConnector";

  private static final Map<LakeFormat, String> PACKAGES =
      Map.of(
          LakeFormat.DELTA,
          "org.apache.spark.sql.delta",
          LakeFormat.ICEBERG,
          "org.apache.iceberg.spark");

  private Connectors() {}

  /** Makes available the connector for a table's path, and those that the settings name. */
  static void addTo(SparkConf conf, @Nullable LakeFormat forPath) {
    if (forPath == LakeFormat.DELTA) {
      conf.setIfMissing(
          "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
      conf.setIfMissing("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension");
    }
    PACKAGES.forEach(
        (format, name) -> {
          boolean needed =
              format == forPath
                  || Stream.of(conf.getAll()).anyMatch(setting -> setting._2().contains(name));
          if (needed
              && Thread.currentThread()
                      .getContextClassLoader()
                      .getResource(
                          name.replace('.', '/')
                              + (format == LakeFormat.DELTA
                                  ? "/DeltaLog.class"
                                  : "/SparkCatalog.class"))
                  == null) {
            load(fetch(format), conf);
          }
        });
  }

  private static List<URI> fetch(LakeFormat format) {
    String script = System.getProperty(FETCHER);
    if (script == null) {
      throw new BadInputException(
          "Spark has no connector for %s tables. Add it with spark-submit --packages or --jars; docs/updating.md names it."
              .formatted(format.shortName()));
    }
    try {
      Process fetching =
          new ProcessBuilder(script, format.shortName()).redirectError(Redirect.INHERIT).start();
      List<URI> jars =
          new String(fetching.getInputStream().readAllBytes(), UTF_8)
              .lines()
              .map(jar -> new File(jar).toURI())
              .toList();
      if (fetching.onExit().join().exitValue() != 0) {
        throw new IOException(
            "The connector for " + format.shortName() + " tables could not be fetched");
      }
      return jars;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Spark finds classes through the loader of the thread that starts it. */
  private static void load(List<URI> jars, SparkConf conf) {
    try {
      List<URL> urls = new ArrayList<>();
      for (URI jar : jars) {
        urls.add(jar.toURL());
      }
      Thread.currentThread()
          .setContextClassLoader(
              new URLClassLoader(
                  urls.toArray(URL[]::new), Thread.currentThread().getContextClassLoader()));
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
    if (!SparkFlags.isLocal(conf.get("spark.master"))) {
      conf.set(
          "spark.jars",
          Stream.concat(Stream.of(conf.get("spark.jars", "")), jars.stream().map(URI::toString))
              .filter(jar -> !jar.isEmpty())
              .collect(Collectors.joining(",")));
    }
  }
}
