package dev.spindle.core.scheduler;

import static java.util.Objects.requireNonNull;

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

  /** Where the output that a task could not read lies, unless it is lost or has been replaced. */
  Optional<NodeId> nodeOf(TaskOutcome.FetchFailed failure) {
    return Optional.ofNullable(shuffles.get(failure.shuffleId()))
        .flatMap(outputs -> outputs.nodeOf(failure.mapIndex(), failure.mapTaskId()));
  }

  /** Forgets a file that a task could not read, unless that has been dealt with already. */
  void removeBadFile(TaskOutcome.FetchFailed failure) {
    if (nodeOf(failure).isPresent()) {
      requireNonNull(shuffles.get(failure.shuffleId())).removeBadFile(failure.mapIndex());
    }
  }

  boolean hasOutputsOn(NodeId node) {
    return shuffles.values().stream().anyMatch(outputs -> outputs.hasAnyOn(node));
  }

  boolean hasOutputsOn(NodeId node, int shuffleId) {
    ShuffleOutputs outputs = shuffles.get(shuffleId);
    return outputs != null && outputs.hasAnyOn(node);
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

  /** Clears some shuffles, and all that was computed from them. Returns the ids of both. */
  Set<Integer> clear(Set<Integer> shuffleIds) {
    Set<Integer> reached = new HashSet<>();
    for (int shuffleId : shuffleIds) {
      reached.add(shuffleId);
      ShuffleOutputs outputs = shuffles.get(shuffleId);
      if (outputs != null) {
        outputs.clear();
        reached.addAll(clearConsumersOf(outputs));
      }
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
