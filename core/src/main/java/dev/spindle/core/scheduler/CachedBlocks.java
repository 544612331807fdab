package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.Replica;
import dev.spindle.core.storage.BlockManagerMaster;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Keeps the block master up to date, and knows which shuffles each cached RDD may come from. */
final class CachedBlocks {
  private final BlockManagerMaster master;
  private final ExecutorPool executors;
  private final Reporter reporter;
  private final Map<Integer, Set<Integer>> shufflesByRddId = new HashMap<>();

  CachedBlocks(BlockManagerMaster master, ExecutorPool executors, Reporter reporter) {
    this.master = master;
    this.executors = executors;
    this.reporter = reporter;
  }

  /** An RDD can only come from shuffles that are inputs of every stage that it is part of. */
  void noteSources(Stage stage, int rddId) {
    Set<Integer> inputs = new HashSet<>();
    stage.inputs.forEach(input -> inputs.add(input.shuffleId()));
    shufflesByRddId.computeIfAbsent(rddId, id -> inputs).retainAll(inputs);
  }

  void register(TaskAttempt task, List<BlockId> blocks) {
    Stage stage = task.stageAttempt().stage;
    for (BlockId block : blocks) {
      master.add(block, task.executor.id());
      if (block.kind() == BlockId.Kind.RDD) {
        task.executor.cachedBlocks.add(block);
        stage.computedRddIds.add(block.owner());
        // The RDD's blocks may have been removed, and its sources forgotten, while the task ran.
        if (!shufflesByRddId.containsKey(block.owner())) {
          noteSources(stage, block.owner());
        }
      }
    }
  }

  void register(List<Replica> replicas) {
    replicas.forEach(replica -> added(replica.block(), replica.holder()));
  }

  void added(BlockId block, ExecutorId holder) {
    ExecutorState executor = executors.find(holder);
    if (executor != null) {
      master.add(block, holder);
      if (block.kind() == BlockId.Kind.RDD) {
        executor.cachedBlocks.add(block);
      }
    }
  }

  void sized(ExecutorReport.BlockSized sized, ExecutorId holder) {
    if (executors.find(holder) != null) {
      reporter.blockUpdated(holder, sized.block(), sized.memoryBytes(), sized.diskBytes());
    }
  }

  void dropped(BlockId block, ExecutorId holder) {
    reporter.blockUpdated(holder, block, 0, 0);
    master.remove(block, holder);
    ExecutorState executor = executors.find(holder);
    if (executor != null) {
      executor.cachedBlocks.remove(block);
    }
  }

  void executorLost(ExecutorId holder) {
    master.removeExecutor(holder);
  }

  Set<Integer> rddsComputedFrom(Set<Integer> shuffleIds) {
    Set<Integer> rddIds = new TreeSet<>();
    shufflesByRddId.forEach(
        (rddId, sources) -> {
          if (!Collections.disjoint(shuffleIds, sources)) {
            rddIds.add(rddId);
          }
        });
    return rddIds;
  }

  void remove(BlockId.Kind kind, int owner) {
    master.removeAll(kind, owner);
    executors.sendToAll(new ExecutorCommand.RemoveBlocks(kind, owner));
    if (kind == BlockId.Kind.RDD) {
      shufflesByRddId.remove(owner);
      reporter.rddUnpersisted(owner);
      executors
          .all()
          .forEach(executor -> executor.cachedBlocks.removeIf(block -> block.owner() == owner));
    }
  }
}
