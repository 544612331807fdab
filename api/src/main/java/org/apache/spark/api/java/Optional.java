package org.apache.spark.api.java;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Unchecked;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value that may be absent. Unlike {@link java.util.Optional} it can be serialized. */
public final class Optional<T> implements Serializable {
  private static final Optional<?> EMPTY = new Optional<>(null);

  private final @Nullable T value;

  private Optional(@Nullable T value) {
    this.value = value;
  }

  public static <T> Optional<T> empty() {
    return Unchecked.cast(EMPTY);
  }

  public static <T> Optional<T> of(T value) {
    return new Optional<>(requireNonNull(value));
  }

  public static <T> Optional<T> ofNullable(@Nullable T value) {
    return value == null ? empty() : of(value);
  }

  public static <T> Optional<T> absent() {
    return empty();
  }

  public static <T> Optional<T> fromNullable(@Nullable T value) {
    return ofNullable(value);
  }

  /** Throws {@link NullPointerException} if there is no value. */
  public T get() {
    return requireNonNull(value, "The Optional is empty");
  }

  public T orElse(T other) {
    return value != null ? value : other;
  }

  public T or(T other) {
    return orElse(other);
  }

  public @Nullable T orNull() {
    return value;
  }

  public boolean isPresent() {
    return value != null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Optional<?> that && Objects.equals(value, that.value);
  }

  /** The same in every JVM if the value is an enum, so that it can be a key. */
  @Override
  public int hashCode() {
    return value instanceof Enum<?> constant ? constant.name().hashCode() : Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "Optional.empty" : "Optional[" + value + "]";
  }
}
