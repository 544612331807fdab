package org.apache.spark.scheduler;

/** Something that a listener is told of. */
public interface SparkListenerEvent {}
