package org.apache.spark.storage;

import scala.collection.immutable.Seq;

/** An RDD of a stage. */
public class RDDInfo {
  private final int id;
  private final String name;
  private final int numPartitions;
  private final StorageLevel storageLevel;
  private final Seq<Object> parentIds;
  private final String callSite;

  public RDDInfo(
      int id,
      String name,
      int numPartitions,
      StorageLevel storageLevel,
      Seq<Object> parentIds,
      String callSite) {
    this.id = id;
    this.name = name;
    this.numPartitions = numPartitions;
    this.storageLevel = storageLevel;
    this.parentIds = parentIds;
    this.callSite = callSite;
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public int numPartitions() {
    return numPartitions;
  }

  public StorageLevel storageLevel() {
    return storageLevel;
  }

  public Seq<Object> parentIds() {
    return parentIds;
  }

  public String callSite() {
    return callSite;
  }
}
