package org.apache.spark.sql.catalog;

import dev.spindle.sql.syntax.Identifiers;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** Temporary views and their cached rows. There is no metastore. */
public class Catalog {
  private final SparkSession spark;

  /** For the engine. */
  public Catalog(SparkSession spark) {
    this.spark = spark;
  }

  public String currentDatabase() {
    return "default";
  }

  public boolean tableExists(String name) {
    return spark.session().views().find(Identifiers.split(name)).isPresent();
  }

  public boolean dropTempView(String name) {
    return spark.session().dropView(name, false);
  }

  public boolean dropGlobalTempView(String name) {
    return spark.session().dropView(name, true);
  }

  public boolean isCached(String name) {
    return spark.table(name).storageLevel().isValid();
  }

  public void cacheTable(String name) {
    spark.table(name).cache();
  }

  public void cacheTable(String name, StorageLevel level) {
    spark.table(name).persist(level);
  }

  public void uncacheTable(String name) {
    spark.table(name).unpersist();
  }

  public void clearCache() {
    spark.session().engine().clearCache();
  }
}
