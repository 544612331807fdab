package dev.spindle.core.function;

import java.io.Serializable;

/** A function of two values. */
@FunctionalInterface
public interface Merger<A, B, R> extends Serializable {
  R call(A first, B second) throws Exception;
}
