package dev.spindle.core.scheduler;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.TaskOutcome;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A stage that writes a shuffle. Its outputs outlive it, in the {@link MapOutputTracker}. */
final class ShuffleMapStage extends Stage {
  final ShuffleOutputs outputs;
  final Set<Stage> waiters = new LinkedHashSet<>();
  private final Map<Integer, byte[]> updates = new TreeMap<>();

  ShuffleMapStage(int id, StageDefinition definition, ShuffleOutputs outputs) {
    super(id, definition);
    this.outputs = outputs;
  }

  /** Registers an output, and returns whether it differs from the lost one that it replaces. */
  boolean accept(TaskAttempt task, TaskOutcome.Succeeded success) {
    int partition = task.partition();
    long checksum = requireNonNull(success.mapStatus()).checksum();
    boolean changed = outputs.register(partition, task.executor.node(), task.id(), checksum);
    // A rerun may have read from the cache what the first run counted, so the first stands if it
    // can.
    if (!outputs.counted.get(partition) && (changed || !updates.containsKey(partition))) {
      updates.put(partition, success.accumulatorUpdates());
    }
    return changed;
  }

  @Override
  int taskCount() {
    return outputs.mapCount();
  }

  @Override
  boolean isComplete() {
    return outputs.isComplete();
  }

  @Override
  boolean isDone(int partition) {
    return outputs.has(partition);
  }

  @Override
  int[] missingPartitions() {
    return outputs.missing();
  }

  @Override
  List<byte[]> takeUpdates() {
    List<byte[]> taken = List.copyOf(updates.values());
    updates.keySet().forEach(outputs.counted::set);
    updates.clear();
    return taken;
  }

  @Override
  void discardResults() {
    updates.clear();
  }
}
