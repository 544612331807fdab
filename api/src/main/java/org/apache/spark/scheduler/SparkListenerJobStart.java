package org.apache.spark.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** A job was submitted. Stages whose output exists already are not among its stages. */
public class SparkListenerJobStart implements SparkListenerEvent {
  private final int jobId;
  private final long time;
  private final Seq<StageInfo> stageInfos;
  private final Properties properties;

  public SparkListenerJobStart(
      int jobId, long time, Seq<StageInfo> stageInfos, Properties properties) {
    this.jobId = jobId;
    this.time = time;
    this.stageInfos = stageInfos;
    this.properties = properties;
  }

  public int jobId() {
    return jobId;
  }

  public long time() {
    return time;
  }

  public Seq<StageInfo> stageInfos() {
    return stageInfos;
  }

  public Properties properties() {
    return properties;
  }

  public Seq<Object> stageIds() {
    List<Object> ids = new ArrayList<>();
    CollectionConverters.asJava(stageInfos).forEach(stage -> ids.add(stage.stageId()));
    return CollectionConverters.asScala(ids).toList();
  }
}
