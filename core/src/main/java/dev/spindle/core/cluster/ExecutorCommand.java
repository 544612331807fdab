package dev.spindle.core.cluster;

/** What the driver tells an executor. Commands arrive in order, and none blocks. */
@SuppressWarnings("ArrayRecordComponent") // Opaque payloads, never compared.
public sealed interface ExecutorCommand {
  /** A stage attempt's code, sent once before its first task. It may be of any size. */
  record AddStage(int stageId, int stageAttempt, byte[] code) implements ExecutorCommand {}

  /** No more tasks of this stage attempt will be launched. Those already sent still run. */
  record DropStage(int stageId, int stageAttempt) implements ExecutorCommand {}

  /**
   * Runs a task when a slot is free, in order of arrival. Each launch is answered by exactly one
   * {@link ExecutorReport.TaskEnded}.
   *
   * @param taskId unique within the context
   * @param attemptNumber how many attempts at this partition came before, in this stage attempt
   * @param input the splits that the task reads, of any size
   */
  record LaunchTask(
      long taskId, int stageId, int stageAttempt, int partition, int attemptNumber, byte[] input)
      implements ExecutorCommand {}

  /** Ends a task as {@link TaskOutcome.Killed}, whether it is waiting or running. */
  record KillTask(long taskId, boolean interruptThread, String reason) implements ExecutorCommand {}

  /** Ends a task as {@link TaskOutcome.Killed} if it has not started, and else does nothing. */
  record RecallTask(long taskId) implements ExecutorCommand {}

  /** Deletes a shuffle's files on this executor's node. */
  record RemoveShuffle(int shuffleId) implements ExecutorCommand {}

  /** Deletes all blocks of one RDD or broadcast. */
  record RemoveBlocks(BlockId.Kind kind, int owner) implements ExecutorCommand {}
}
