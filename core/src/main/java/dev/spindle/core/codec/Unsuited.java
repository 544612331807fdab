package dev.spindle.core.codec;

/** Abandons one way of encoding a value for the next. Never leaves this package. */
final class Unsuited extends RuntimeException {
  Unsuited() {
    super(null, null, false, false);
  }
}
