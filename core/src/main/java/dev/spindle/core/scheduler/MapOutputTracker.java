package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where map outputs lie, and which shuffles were computed from which. */
final class MapOutputTracker {
  private final Map<Integer, ShuffleOutputs> shuffles = new HashMap<>();

  ShuffleOutputs outputsOf(ShuffleDefinition shuffle) {
    return shuffles.computeIfAbsent(
        shuffle.shuffleId(), id -> new ShuffleOutputs(id, shuffle.mapStage().partitionCount()));
  }

  /**
   * Returns the locations of a stage's complete inputs. It becomes a consumer of the others too, as
   * it may read them through the cache.
   */
  Map<Integer, MapLocations> checkOut(Stage stage) {
    Map<Integer, MapLocations> locations = new HashMap<>();
    for (ShuffleDefinition input : stage.inputs) {
      ShuffleOutputs source = outputsOf(input);
      source.consumed = true;
      if (stage instanceof ShuffleMapStage mapStage) {
        source.consumers.add(mapStage.outputs);
        mapStage.outputs.sources.add(source);
      }
      if (source.isComplete()) {
        locations.put(source.shuffleId, source.locations());
      }
    }
    return locations;
  }

  /** Forgets what a task could not read, unless that has been dealt with already. */
  void fetchFailed(TaskOutcome.FetchFailed failure) {
    ShuffleOutputs outputs = shuffles.get(failure.shuffleId());
    if (outputs == null) {
      return;
    }
    Optional<NodeId> node = outputs.nodeOf(failure.mapIndex(), failure.mapTaskId());
    if (node.isPresent() && failure.nodeUnreachable()) {
      removeOn(node.get());
    } else if (node.isPresent()) {
      outputs.removeBadFile(failure.mapIndex());
    }
  }

  void removeOn(NodeId node) {
    shuffles.values().forEach(outputs -> outputs.removeOn(node));
  }

  /** Clears all that was computed from a shuffle. Returns their ids, and its own. */
  Set<Integer> clearConsumersOf(ShuffleOutputs changed) {
    Set<Integer> reached = new HashSet<>(Set.of(changed.shuffleId));
    Deque<ShuffleOutputs> toVisit = new ArrayDeque<>(List.of(changed));
    while (!toVisit.isEmpty()) {
      ShuffleOutputs source = toVisit.remove();
      for (ShuffleOutputs consumer : source.consumers) {
        consumer.sources.remove(source);
        if (reached.add(consumer.shuffleId)) {
          consumer.clear();
          toVisit.add(consumer);
        }
      }
      source.consumers.clear();
      source.consumed = false;
    }
    return reached;
  }

  /** Returns whether the shuffle was known. */
  boolean remove(int shuffleId) {
    ShuffleOutputs removed = shuffles.remove(shuffleId);
    if (removed == null) {
      return false;
    }
    removed.sources.forEach(source -> source.consumers.remove(removed));
    removed.consumers.forEach(consumer -> consumer.sources.remove(removed));
    return true;
  }
}
