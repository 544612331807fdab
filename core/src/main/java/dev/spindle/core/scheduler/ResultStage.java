package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.TaskOutcome;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A job's last stage. It holds results back until all are in, so they can be rolled back. */
final class ResultStage extends Stage {
  private final int[] partitions;
  private final Map<Integer, TaskOutcome.Succeeded> finished = new HashMap<>();
  private long resultBytes;

  ResultStage(int id, StageDefinition definition, int[] partitions) {
    super(id, definition);
    this.partitions = partitions;
  }

  void accept(int partition, TaskOutcome.Succeeded success) {
    finished.put(partition, success);
    resultBytes += success.result().length;
  }

  long resultBytes() {
    return resultBytes;
  }

  /** Those so far, in the order of the request. */
  Map<Integer, byte[]> results() {
    return collect(TaskOutcome.Succeeded::result);
  }

  @Override
  int taskCount() {
    return partitions.length;
  }

  @Override
  boolean isComplete() {
    return finished.size() == partitions.length;
  }

  @Override
  boolean isDone(int partition) {
    return finished.containsKey(partition);
  }

  @Override
  int[] missingPartitions() {
    return Arrays.stream(partitions).filter(partition -> !isDone(partition)).toArray();
  }

  @Override
  List<byte[]> takeUpdates() {
    List<byte[]> taken = List.copyOf(collect(TaskOutcome.Succeeded::accumulatorUpdates).values());
    discardResults();
    return taken;
  }

  @Override
  void discardResults() {
    finished.clear();
    resultBytes = 0;
  }

  private Map<Integer, byte[]> collect(Function<TaskOutcome.Succeeded, byte[]> part) {
    Map<Integer, byte[]> parts = new LinkedHashMap<>();
    for (int partition : partitions) {
      TaskOutcome.Succeeded success = finished.get(partition);
      if (success != null) {
        parts.put(partition, part.apply(success));
      }
    }
    return parts;
  }
}
