package dev.spindle.core.scheduler;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.event.Event;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Discards all that was computed from a shuffle once a map of it has been rerun with another
 * result, so that no job mixes the two versions.
 */
final class Rollback {
  private static final Logger LOG = LogManager.getLogger(Rollback.class);

  private final MapOutputTracker tracker;
  private final StageGraph graph;
  private final StageRunner runner;
  private final CachedBlocks cache;
  // Until their tasks end, these attempts can still put old data into an executor's cache.
  private final Map<StageAttempt, Set<Integer>> taintedRddIds = new LinkedHashMap<>();

  Rollback(MapOutputTracker tracker, StageGraph graph, StageRunner runner, CachedBlocks cache) {
    this.tracker = tracker;
    this.graph = graph;
    this.runner = runner;
    this.cache = cache;
  }

  /** Returns the stages that were running and must start again. */
  List<Stage> discardConsumersOf(ShuffleMapStage changed) {
    if (!changed.outputs.consumed) {
      return List.of();
    }
    LOG.warn("{} gave other output when rerun; all that used the old output runs again.", changed);
    Set<Integer> shuffleIds = tracker.clearConsumersOf(changed.outputs);
    Set<Integer> rddIds = cache.rddsComputedFrom(shuffleIds);
    for (Stage stage : graph.stages()) {
      if (stage.readsAny(shuffleIds)) {
        stage.discardResults();
        rddIds.addAll(stage.computedRddIds);
        stage.computedRddIds.clear();
      }
    }
    List<StageAttempt> stale =
        runner.attempts().stream().filter(attempt -> attempt.stage.readsAny(shuffleIds)).toList();
    List<Stage> interrupted =
        stale.stream().filter(StageAttempt::isCurrent).map(attempt -> attempt.stage).toList();
    stale.forEach(attempt -> quarantine(attempt, rddIds));
    stale.forEach(
        attempt -> runner.stop(attempt.stage, Event.Ending.STOPPED, "its input has changed"));
    drop(rddIds);
    return interrupted;
  }

  /** Returns an attempt that must be gone before a stage may use these cached RDDs. */
  Optional<StageAttempt> tainting(List<Integer> cachedRddIds) {
    return taintedRddIds.entrySet().stream()
        .filter(entry -> !Collections.disjoint(entry.getValue(), cachedRddIds))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private void quarantine(StageAttempt attempt, Set<Integer> droppedRddIds) {
    if (!attempt.stale) {
      attempt.stale = true;
      attempt.whenGone(() -> drop(requireNonNull(taintedRddIds.remove(attempt))));
    }
    Set<Integer> tainted = taintedRddIds.computeIfAbsent(attempt, key -> new TreeSet<>());
    attempt.cachedRddIds.stream().filter(droppedRddIds::contains).forEach(tainted::add);
  }

  private void drop(Set<Integer> rddIds) {
    rddIds.forEach(rddId -> cache.remove(BlockId.Kind.RDD, rddId));
  }
}
