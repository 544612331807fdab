package dev.spindle.executor.transfer;

/**
 * How much one fetch may receive before it is read. Every task may fetch from every node at once,
 * and all of that lies in direct memory, so the larger the cluster, the smaller each share.
 */
public record ReadAhead(int windowBytes) {
  static final int MAX_CHUNK_BYTES = 256 << 10;

  /** Chunks that may wait for the reader, beyond those within the flow-control window. */
  static final int QUEUED_CHUNKS = 2;

  private static final long EXECUTOR_BUDGET = 48 << 20;
  private static final int MIN_WINDOW = 32 << 10;
  private static final int MAX_WINDOW = 2 << 20;
  private static final int CHUNKS_PER_WINDOW = 4;

  public static ReadAhead of(int slots, int executors) {
    long share = EXECUTOR_BUDGET / slots / Math.max(1, executors);
    return new ReadAhead((int) Math.max(MIN_WINDOW, Math.min(MAX_WINDOW, share)));
  }

  int chunkBytes() {
    return Math.min(MAX_CHUNK_BYTES, windowBytes / CHUNKS_PER_WINDOW);
  }
}
