package org.apache.spark.broadcast;

import java.io.Serializable;

/**
 * A value that each executor fetches once, and that its tasks share and must not change. It is
 * freed when the program drops it.
 */
public abstract class Broadcast<T> implements Serializable {
  protected Broadcast() {}

  public abstract long id();

  public abstract T value();

  public T getValue() {
    return value();
  }

  /** False once it is destroyed. */
  public abstract boolean isValid();

  public void unpersist() {
    unpersist(false);
  }

  /** Drops the executors' copies, which they fetch again if need be. */
  public abstract void unpersist(boolean blocking);

  public void destroy() {
    destroy(false);
  }

  /** Frees the value for good. */
  public abstract void destroy(boolean blocking);

  @Override
  public String toString() {
    return "Broadcast(" + id() + ")";
  }
}
