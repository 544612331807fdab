package dev.spindle.core.scheduler;

import java.util.Map;

/**
 * A job: some partitions of a result stage.
 *
 * @param partitions in the order that results are wanted; may be empty, and has no repeats
 * @param properties the submitting thread's local properties, such as its job group
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record JobRequest(StageDefinition stage, int[] partitions, Map<String, String> properties) {
  public static final String GROUP = "spark.jobGroup.id";
  public static final String POOL = "spark.scheduler.pool";
  public static final String DESCRIPTION = "spark.job.description";

  /** Comma-separated. */
  public static final String TAGS = "spark.job.tags";

  public static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";
}
