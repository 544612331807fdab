package dev.spindle.core.event;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.settings.CoreSettings;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened. Times are milliseconds since the epoch. Listeners must not change the
 * {@link TaskMetrics} of an event.
 */
public sealed interface Event {
  /** How a job, a stage attempt, a task attempt or a query ended. */
  enum Ending {
    SUCCEEDED,
    FAILED,
    /** Cancelled, killed, or given up through no fault of its own. */
    STOPPED
  }

  /**
   * The first event of a context.
   *
   * @param version that of the API
   * @param settings those that were given, with secrets hidden
   * @param environment facts of the driver's JVM, under the names of its system properties
   * @param logLinks the driver's, by the log's name
   */
  record ApplicationStarted(
      long time,
      String applicationId,
      String name,
      String user,
      String version,
      Map<String, String> settings,
      Map<String, String> environment,
      Map<String, String> logLinks)
      implements Event {
    /** Whether tasks run in the driver's JVM. */
    public boolean isLocal() {
      String master = settings.getOrDefault(CoreSettings.MASTER.key(), "");
      return master.equals("local") || master.startsWith("local[");
    }
  }

  /** The last event of a context that was stopped. */
  record ApplicationEnded(long time) implements Event {}

  /**
   * A job was submitted. Its {@link StagePlanned} events follow at once.
   *
   * @param properties the local properties of the thread that submitted it, with secrets hidden
   */
  record JobStarted(long time, int jobId, String name, Map<String, String> properties)
      implements Event {}

  record JobEnded(long time, int jobId, Ending ending, @Nullable String failure) implements Event {}

  /**
   * A job may need this stage. One stage can be planned for several jobs. A stage whose output is
   * there already is not planned.
   *
   * @param rdds by id, so that the stage's result is the last
   * @param isResult whether it is the job's own last stage, which is planned after the others
   */
  record StagePlanned(
      int jobId, int stageId, String name, int taskCount, List<RddInfo> rdds, boolean isResult)
      implements Event {}

  record StageStarted(long time, int stageId, int attempt, String name, int taskCount)
      implements Event {}

  record StageEnded(long time, int stageId, int attempt, Ending ending, @Nullable String failure)
      implements Event {}

  /** A task got a slot. A task that is withdrawn while it waits for one has no events. */
  record TaskStarted(long time, TaskInfo task) implements Event {}

  /**
   * A task left its slot.
   *
   * @param failure why it failed or was stopped
   */
  record TaskEnded(
      long time,
      long startTime,
      TaskInfo task,
      Ending ending,
      TaskMetrics metrics,
      @Nullable String failure)
      implements Event {}

  /**
   * Stands for both events of some tasks, for a listener that has fallen too far behind.
   *
   * @param busyMillis how long they held their slots
   * @param metrics of those that succeeded
   */
  record TasksFolded(
      int stageId,
      int stageAttempt,
      ExecutorId executor,
      long succeeded,
      long failed,
      long stopped,
      long busyMillis,
      TaskMetrics metrics)
      implements Event {}

  record ExecutorAdded(long time, ExecutorInfo executor) implements Event {}

  record ExecutorRemoved(long time, ExecutorId executor, String reason) implements Event {}

  /** What a cached partition now takes on an executor. Both sizes are 0 once it is gone. */
  record BlockUpdated(
      ExecutorId executor, int rddId, int partition, long memoryBytes, long diskBytes)
      implements Event {}

  record RddUnpersisted(int rddId) implements Event {}

  /** A query began. Its jobs have its id in the local property {@link #ID_PROPERTY}. */
  record QueryStarted(long time, long queryId, String description, PlanNode plan) implements Event {
    public static final String ID_PROPERTY = "spark.sql.execution.id";
  }

  /** {@code rowsByNode} has the rows that came out of each plan node that counts them. */
  record QueryEnded(
      long time,
      long queryId,
      Ending ending,
      @Nullable String failure,
      Map<Integer, Long> rowsByNode)
      implements Event {}

  /**
   * One attempt at one partition.
   *
   * @param attempt how many came before it in its stage attempt
   * @param speculative whether it was started beside a slow one
   */
  record TaskInfo(
      long taskId,
      int stageId,
      int stageAttempt,
      int partition,
      int attempt,
      boolean speculative,
      ExecutorId executor) {}

  /**
   * One step of a stage.
   *
   * @param operation the method that the user called, such as {@code mapToPair}
   * @param location the user's line, such as {@code WordCount.java:14}
   * @param name what the user named it
   * @param storageLevel such as {@code MEMORY_AND_DISK}, or null if it is not cached
   * @param parentIds within the stage. A very long stage lists only some of its RDDs.
   * @param shuffleParentIds the last RDDs of the stages whose shuffles it reads
   * @param ofQuery whether a query's plan made it. Then its line is that of the query's action, and
   *     its records are batches of rows.
   */
  record RddInfo(
      int id,
      String operation,
      String location,
      @Nullable String name,
      int partitionCount,
      @Nullable String storageLevel,
      List<Integer> parentIds,
      List<Integer> shuffleParentIds,
      boolean ofQuery) {}

  /**
   * An operator of a query's plan.
   *
   * @param id unique within the plan
   * @param name such as {@code Filter}
   * @param detail such as its condition; may be empty
   */
  record PlanNode(int id, String name, String detail, List<PlanNode> children) {}
}
