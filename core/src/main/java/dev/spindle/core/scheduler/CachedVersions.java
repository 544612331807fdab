package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport.BlocksSeen;
import dev.spindle.core.storage.BlockManagerMaster;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Notices when a cached RDD's partition is computed again with other rows, as one that uses random
 * numbers or the time is, and knows who may have read the rows before.
 */
final class CachedVersions {
  /** What the partitions that a task saw mean for its success. */
  sealed interface Verdict {}

  /** It saw what all others saw, or there are no others. */
  record Consistent() implements Verdict {}

  /** Another version is in the cache. The task must run again, and read that. */
  record Outvoted() implements Verdict {}

  /** The version that others saw is gone, so what they made of it must go too. */
  record Changed(int rddId) implements Verdict {}

  /** A task that keeps missing the other version cannot get at it. */
  private static final int TRIES_TO_READ_THE_OTHER = 3;

  private static final class Version {
    final long fingerprint;

    /** Tasks with lower ids may have been led to the version before. */
    final long firstTaskId;

    /** False while it was only used, and not cached. */
    boolean kept;

    /** Whether anything that still counts was made from it. */
    boolean used;

    Version(long fingerprint, long firstTaskId) {
      this.fingerprint = fingerprint;
      this.firstTaskId = firstTaskId;
    }
  }

  private static final class History {
    final Map<BlockId, Version> versions = new HashMap<>();

    /** The shuffles that were computed from the RDD. */
    final Set<Integer> shuffleIds = new TreeSet<>();

    /** The cached RDDs that may have been. */
    final Set<Integer> laterRddIds = new TreeSet<>();

    /** Executors whose copy was made by a task that did not count. */
    final Map<BlockId, Set<ExecutorId>> disowned = new HashMap<>();
  }

  private final BlockManagerMaster master;
  private final ExecutorPool executors;
  private final TaskScheduler tasks;
  private final StageGraph graph;
  private final Map<Integer, History> byRddId = new HashMap<>();

  CachedVersions(
      BlockManagerMaster master, ExecutorPool executors, TaskScheduler tasks, StageGraph graph) {
    this.master = master;
    this.executors = executors;
    this.tasks = tasks;
    this.graph = graph;
  }

  /** For a stage that starts an attempt. */
  void noteReader(Stage stage, List<Integer> rddIds) {
    stage.cachedRddIds.addAll(rddIds);
    for (int rddId : rddIds) {
      History history = historyOf(rddId);
      if (stage instanceof ShuffleMapStage mapStage) {
        history.shuffleIds.add(mapStage.outputs.shuffleId);
      }
      rddIds.stream().filter(other -> other > rddId).forEach(history.laterRddIds::add);
    }
  }

  /** Judges a task that succeeded and cached these blocks. If it is consistent, it counts. */
  Verdict judge(TaskAttempt task, List<BlockId> cached) {
    for (Map.Entry<BlockId, Long> seen : task.fingerprints.entrySet()) {
      Verdict verdict = judge(task, seen.getKey(), seen.getValue(), cached);
      if (!(verdict instanceof Consistent)) {
        disown(task, cached);
        return verdict;
      }
    }
    task.fingerprints.forEach(
        (block, fingerprint) -> adopt(task, block, fingerprint, cached.contains(block)));
    return new Consistent();
  }

  /** For the blocks of a task that does not count, which its executor's next tasks can see. */
  void disown(TaskAttempt task, List<BlockId> cached) {
    for (BlockId block : cached) {
      History history = byRddId.get(block.owner());
      if (block.kind() == BlockId.Kind.RDD && history != null) {
        history.disowned.computeIfAbsent(block, key -> new HashSet<>()).add(task.executor.id());
        master.remove(block, task.executor.id());
      }
    }
  }

  Set<Integer> shufflesComputedFrom(int rddId) {
    return Set.copyOf(historyOf(rddId).shuffleIds);
  }

  Set<Integer> rddsComputedFrom(int rddId) {
    return Set.copyOf(historyOf(rddId).laterRddIds);
  }

  /**
   * For after a rollback, which discarded these shuffles and RDDs. A version that has no reader
   * left may be replaced freely.
   */
  void forgetReaders(Set<Integer> shuffleIds, Set<Integer> rddIds) {
    byRddId.forEach(
        (rddId, history) -> {
          history.shuffleIds.removeAll(shuffleIds);
          history.laterRddIds.removeAll(rddIds);
          if (history.shuffleIds.isEmpty()
              && history.laterRddIds.isEmpty()
              && stagesReading(rddId).isEmpty()) {
            history.versions.values().forEach(version -> version.used = false);
          }
        });
  }

  void forgetShuffle(int shuffleId) {
    byRddId.values().forEach(history -> history.shuffleIds.remove(shuffleId));
  }

  void forgetRdd(int rddId) {
    byRddId.remove(rddId);
    byRddId.values().forEach(history -> history.laterRddIds.remove(rddId));
  }

  private Verdict judge(TaskAttempt task, BlockId block, long fingerprint, List<BlockId> cached) {
    History history = byRddId.get(block.owner());
    if (history == null) {
      return new Consistent(); // It has been unpersisted.
    }
    Version known = history.versions.get(block);
    if (fingerprint == BlocksSeen.AS_LISTED) {
      return known != null && task.id() < known.firstTaskId ? new Outvoted() : new Consistent();
    }
    if (known != null && known.fingerprint == fingerprint) {
      return new Consistent();
    }
    boolean kept = cached.contains(block);
    if (!kept
        && task.number == 0
        && history.disowned.getOrDefault(block, Set.of()).contains(task.executor.id())) {
      return new Outvoted(); // A later try lets go of a copy that the driver does not list.
    }
    // A partition that never fits in the cache is like one of an RDD that is not cached.
    if (known == null || !(kept || known.kept)) {
      return new Consistent();
    }
    if (kept) {
      master.remove(block, task.executor.id());
    }
    Stage stage = task.stageAttempt().stage;
    boolean mayTryAgain = task.number < TRIES_TO_READ_THE_OTHER;
    if (!stage.isNeeded() || stage.isDone(task.partition()) || (mayTryAgain && isHeld(block))) {
      return new Outvoted();
    }
    master.locations(block).forEach(holder -> master.remove(block, holder));
    if (!known.used || isOnlyReader(task, block.owner(), cached)) {
      return new Consistent();
    }
    // The task that is caching the other version may be about to end.
    return mayTryAgain && !known.kept ? new Outvoted() : new Changed(block.owner());
  }

  private void adopt(TaskAttempt task, BlockId block, long fingerprint, boolean kept) {
    History history = byRddId.get(block.owner());
    if (history == null) {
      return;
    }
    Version known = history.versions.get(block);
    if (fingerprint != BlocksSeen.AS_LISTED
        && (known == null || known.fingerprint != fingerprint)) {
      known = new Version(fingerprint, known == null ? 0 : tasks.nextTaskId());
      history.versions.put(block, known);
    }
    if (known != null) {
      known.used = true;
      known.kept |= kept;
    }
    if (kept && history.disowned.containsKey(block)) {
      history.disowned.get(block).remove(task.executor.id());
    }
  }

  private boolean isHeld(BlockId block) {
    return master.locations(block).stream()
        .map(executors::find)
        .anyMatch(holder -> holder != null && holder.connected);
  }

  /** Whether nothing but this task, and its own earlier runs, can have read the partition. */
  private boolean isOnlyReader(TaskAttempt task, int rddId, List<BlockId> cached) {
    Stage stage = task.stageAttempt().stage;
    History history = historyOf(rddId);
    Set<Integer> own =
        stage instanceof ShuffleMapStage mapStage ? Set.of(mapStage.outputs.shuffleId) : Set.of();
    return own.containsAll(history.shuffleIds)
        && cached.stream().map(BlockId::owner).toList().containsAll(history.laterRddIds)
        && stagesReading(rddId).equals(List.of(stage))
        && !stage.definition.mayReadAPartitionTwice();
  }

  private List<Stage> stagesReading(int rddId) {
    return graph.stages().stream().filter(stage -> stage.cachedRddIds.contains(rddId)).toList();
  }

  private History historyOf(int rddId) {
    return byRddId.computeIfAbsent(rddId, id -> new History());
  }
}
