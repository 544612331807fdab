package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.event.Event;
import java.util.List;
import java.util.Map;

/** A stage as the scheduler sees it. All but {@link #prepare} are quick and run no user code. */
public interface StageDefinition {
  /** The step and the user's line, such as {@code mapToPair at WordCount.java:14}. */
  String name();

  int partitionCount();

  /** Every shuffle that a task of this stage might read. */
  List<ShuffleDefinition> inputs();

  /** The inputs that do not lie behind a wholly cached RDD at this moment. */
  List<ShuffleDefinition> requiredInputs();

  /**
   * The RDDs of this stage that are marked for caching. Rolling the stage back must drop their
   * blocks.
   */
  List<Integer> cachedRddIds();

  /** Whether some partition of its RDDs may be read more than once, as in a self-join. */
  default boolean mayReadAPartitionTwice() {
    return false;
  }

  /** What its events say of its steps. */
  default List<Event.RddInfo> rdds() {
    return List.of();
  }

  /**
   * Serializes the stage for an attempt at some of its partitions. Runs user code and may be slow,
   * so never call it on the scheduler's thread.
   *
   * @param locations by shuffle id, of those {@link #inputs} that are complete
   * @param properties the job's local properties
   */
  PreparedStage prepare(
      int[] partitions, Map<Integer, MapLocations> locations, Map<String, String> properties)
      throws Exception;
}
