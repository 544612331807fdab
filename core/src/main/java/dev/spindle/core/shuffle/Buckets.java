package dev.spindle.core.shuffle;

/** How keys that outgrow memory are split: by five more bits of their hash at each depth. */
final class Buckets {
  private static final int BITS = 5;

  static final int COUNT = 1 << BITS;

  /** Keys that still share a bucket here share their hash, and only memory can hold them. */
  static final int MAX_DEPTH = Integer.SIZE / BITS;

  private Buckets() {}

  /** Takes the low bits first, since a table places keys by the high ones. */
  static int of(int hash, int depth) {
    return (hash >>> (BITS * depth)) & (COUNT - 1);
  }
}
