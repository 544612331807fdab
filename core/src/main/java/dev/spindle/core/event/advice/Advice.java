package dev.spindle.core.event.advice;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong, and what to do about it.
 *
 * @param title a few words, such as {@code Stage 3 is skewed}
 * @param finding what was measured
 * @param remedy what to change
 * @param stageId the stage that shows it best, or null if it is about the whole application
 * @param line the user's line to look at, such as {@code groupByKey at Sessions.java:41}
 * @param setting the key of the setting to change. Advice has a line, a setting or both.
 */
public record Advice(
    Kind kind,
    String title,
    String finding,
    String remedy,
    @Nullable Integer stageId,
    @Nullable String line,
    @Nullable String setting) {
  /** In the order in which advice is listed. */
  public enum Kind {
    SKEW,
    SPILL,
    GC_PRESSURE,
    STRAGGLERS,
    TOO_FEW_PARTITIONS,
    TOO_MANY_PARTITIONS,
    RECOMPUTED_RDD,
    SLOW_SERIALIZER,
    UNUSED_MEMORY
  }
}
