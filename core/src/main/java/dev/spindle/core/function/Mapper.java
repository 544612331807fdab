package dev.spindle.core.function;

import java.io.Serializable;

/** A function of one value. */
@FunctionalInterface
public interface Mapper<T, R> extends Serializable {
  R call(T value) throws Exception;
}
