package org.apache.spark.serializer;

/** Turns objects into bytes and back. */
public abstract class Serializer {}
