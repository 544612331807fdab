package org.apache.spark;

import java.io.Serializable;

/** A part of an RDD, which one task computes. */
public interface Partition extends Serializable {
  int index();
}
