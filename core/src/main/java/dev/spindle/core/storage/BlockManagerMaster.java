package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The driver's knowledge of who holds each block. Thread-safe, and never waits for I/O. */
public final class BlockManagerMaster {
  private final Map<BlockId, List<ExecutorId>> holders = new ConcurrentHashMap<>();

  public List<ExecutorId> locations(BlockId block) {
    return holders.getOrDefault(block, List.of());
  }

  public void add(BlockId block, ExecutorId holder) {
    holders.merge(
        block,
        List.of(holder),
        (known, added) -> Stream.concat(known.stream(), added.stream()).distinct().toList());
  }

  public void remove(BlockId block, ExecutorId holder) {
    holders.computeIfPresent(
        block,
        (unused, known) -> {
          List<ExecutorId> others = known.stream().filter(other -> !other.equals(holder)).toList();
          return others.isEmpty() ? null : others;
        });
  }

  public void removeExecutor(ExecutorId holder) {
    holders.keySet().forEach(block -> remove(block, holder));
  }

  /** Forgets all blocks of one RDD or broadcast. */
  public void removeAll(BlockId.Kind kind, int owner) {
    holders.keySet().removeIf(block -> block.kind() == kind && block.owner() == owner);
  }
}
