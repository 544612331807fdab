package dev.spindle.core.scheduler;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.event.Event;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Discards all that was computed from a shuffle, or a cached RDD, once part of it has been computed
 * again with another result, so that no job mixes the two versions.
 */
final class Rollback {
  private static final Logger LOG = LogManager.getLogger(Rollback.class);

  private final MapOutputTracker tracker;
  private final StageGraph graph;
  private final StageRunner runner;
  private final CachedBlocks cache;
  private final CachedVersions versions;
  // Until their tasks end, these attempts can still put old data into an executor's cache.
  private final Map<StageAttempt, Set<Integer>> taintedRddIds = new LinkedHashMap<>();

  Rollback(
      MapOutputTracker tracker,
      StageGraph graph,
      StageRunner runner,
      CachedBlocks cache,
      CachedVersions versions) {
    this.tracker = tracker;
    this.graph = graph;
    this.runner = runner;
    this.cache = cache;
    this.versions = versions;
  }

  /** Returns the stages that were running and must start again. */
  List<Stage> discardConsumersOf(ShuffleMapStage changed) {
    if (!changed.outputs.consumed) {
      return List.of();
    }
    LOG.warn("{} gave other output when rerun; all that used the old output runs again.", changed);
    Set<Integer> shuffleIds = tracker.clearConsumersOf(changed.outputs);
    Set<Integer> cleared = new HashSet<>(shuffleIds);
    cleared.remove(changed.outputs.shuffleId);
    return discard(
        stage -> stage.readsAny(shuffleIds), cleared, cache.rddsComputedFrom(shuffleIds));
  }

  /** As for a shuffle. The RDD's own partitions that are still cached can stay. */
  List<Stage> discardReadersOf(int rddId) {
    LOG.warn(
        "Cached RDD {} had other rows when computed again; all that used the old rows runs again.",
        rddId);
    Set<Integer> shuffleIds = tracker.clear(versions.shufflesComputedFrom(rddId));
    Set<Integer> rddIds = cache.rddsComputedFrom(shuffleIds);
    rddIds.addAll(versions.rddsComputedFrom(rddId));
    return discard(
        stage -> stage.cachedRddIds.contains(rddId) || stage.readsAny(shuffleIds),
        shuffleIds,
        rddIds);
  }

  private List<Stage> discard(
      Predicate<Stage> usedOldData, Set<Integer> clearedShuffleIds, Set<Integer> rddIds) {
    List<StageAttempt> stale =
        runner.attempts().stream().filter(attempt -> usedOldData.test(attempt.stage)).toList();
    for (Stage stage : graph.stages()) {
      if (usedOldData.test(stage)) {
        stage.discardResults();
        rddIds.addAll(stage.computedRddIds);
        stage.computedRddIds.clear();
        stage.cachedRddIds.clear();
      }
    }
    List<Stage> interrupted =
        stale.stream().filter(StageAttempt::isCurrent).map(attempt -> attempt.stage).toList();
    stale.forEach(attempt -> quarantine(attempt, rddIds));
    stale.forEach(
        attempt -> runner.stop(attempt.stage, Event.Ending.STOPPED, "its input has changed"));
    drop(rddIds);
    versions.forgetReaders(clearedShuffleIds, rddIds);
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
