package org.longcoref.tables;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.sql.SparkSession;

/** The one Spark session of a test JVM. Commands run in that JVM find it and leave it running. */
public final class TestSpark {
  private TestSpark() {}

  public static synchronized SparkSession session() {
    Configurator.setRootLevel(Level.OFF);
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.sql.warehouse.dir", System.getProperty("java.io.tmpdir"))
        .getOrCreate();
  }
}
