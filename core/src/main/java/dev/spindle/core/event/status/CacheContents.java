package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The partitions that executors hold now. */
final class CacheContents {
  private final Map<Integer, Entry> byRddId = new TreeMap<>();

  /** Learns the names of the RDDs that a stage may cache. */
  void describe(List<Event.RddInfo> rdds) {
    for (Event.RddInfo rdd : rdds) {
      if (rdd.storageLevel() != null) {
        byRddId.computeIfAbsent(rdd.id(), id -> new Entry(rdd)).rdd = rdd;
      }
    }
  }

  void update(Event.BlockUpdated block) {
    Entry entry = byRddId.get(block.rddId());
    if (entry != null) {
      entry.update(block);
    }
  }

  void removeRdd(int rddId) {
    byRddId.remove(rddId);
  }

  void removeExecutor(int executor) {
    for (Entry entry : byRddId.values()) {
      Holding lost = entry.byExecutor.remove(executor);
      if (lost != null) {
        lost.blocks.keySet().forEach(partition -> entry.countCopies(partition, -1));
      }
    }
  }

  CachedRdd.Share heldBy(int executor) {
    CachedRdd.Share held = CachedRdd.Share.NONE;
    for (Entry entry : byRddId.values()) {
      Holding holding = entry.byExecutor.get(executor);
      held = holding == null ? held : held.plus(holding.total);
    }
    return held;
  }

  List<CachedRdd> rdds() {
    return byRddId.values().stream()
        .filter(entry -> !entry.copies.isEmpty())
        .map(Entry::status)
        .toList();
  }

  private static final class Holding {
    final Map<Integer, CachedRdd.Share> blocks = new HashMap<>();
    CachedRdd.Share total = CachedRdd.Share.NONE;
  }

  private static final class Entry {
    Event.RddInfo rdd;
    final Map<Integer, Holding> byExecutor = new HashMap<>();

    /** By partition. */
    final Map<Integer, Integer> copies = new HashMap<>();

    Entry(Event.RddInfo rdd) {
      this.rdd = rdd;
    }

    void update(Event.BlockUpdated block) {
      Holding holding = byExecutor.computeIfAbsent(block.executor().number(), id -> new Holding());
      CachedRdd.Share old = holding.blocks.remove(block.partition());
      if (old != null) {
        holding.total =
            holding.total.plus(new CachedRdd.Share(-1, -old.memoryBytes(), -old.diskBytes()));
        countCopies(block.partition(), -1);
      }
      if (block.memoryBytes() > 0 || block.diskBytes() > 0) {
        CachedRdd.Share now = new CachedRdd.Share(1, block.memoryBytes(), block.diskBytes());
        holding.blocks.put(block.partition(), now);
        holding.total = holding.total.plus(now);
        countCopies(block.partition(), 1);
      }
    }

    void countCopies(int partition, int change) {
      copies.merge(
          partition, change, (before, added) -> before + added == 0 ? null : before + added);
    }

    CachedRdd status() {
      Map<Integer, CachedRdd.Share> shares = new TreeMap<>();
      byExecutor.forEach(
          (executor, holding) -> {
            if (!holding.blocks.isEmpty()) {
              shares.put(executor, holding.total);
            }
          });
      CachedRdd.Share all =
          shares.values().stream().reduce(CachedRdd.Share.NONE, CachedRdd.Share::plus);
      return new CachedRdd(rdd, copies.size(), all.memoryBytes(), all.diskBytes(), shares);
    }
  }
}
