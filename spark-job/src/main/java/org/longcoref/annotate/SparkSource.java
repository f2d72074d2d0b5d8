package org.longcoref.annotate;

import org.apache.spark.sql.SparkSession;

/** Spark, started no sooner than it is needed. */
public interface SparkSource {
  boolean isEmbedded();

  SparkSession session();
}
