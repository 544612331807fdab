package dev.spindle.core.lineage;

import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;

/**
 * What executors get of an RDD. It names its parents by id, so a plan of any depth serializes flat.
 */
interface Operator<T> extends Serializable {
  Cursor<T> open(int partition, Evaluation evaluation) throws Exception;
}
