package dev.spindle.core.lineage;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.event.Event;
import dev.spindle.core.scheduler.PreparedStage;
import dev.spindle.core.storage.BlockManagerMaster;
import dev.spindle.core.storage.StorageLevel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The RDDs that one stage computes, as they were when it was cut out of the lineage. */
public final class StageLineage {
  private record Node(RDD<?> rdd, Recipe<?> recipe, StorageLevel level) {}

  private final RDD<?> last;
  private final BlockManagerMaster blocks;
  private final Map<Integer, Node> nodes = new TreeMap<>();
  private final List<ShuffleDependency> shuffles;

  // Guarded by this: the cached partitions that tasks read, and the RDDs of those that several do.
  private final Set<Long> cachedInputs = new HashSet<>();
  private final Set<Integer> sharedRddIds = new HashSet<>();

  /** The RDD's partitions must have been counted. Runs no user code. */
  public StageLineage(RDD<?> last, BlockManagerMaster blocks) {
    this.last = last;
    this.blocks = blocks;
    this.shuffles = findShuffles(node -> true);
  }

  public List<ShuffleDependency> shuffles() {
    return shuffles;
  }

  /** The shuffles that do not lie behind a wholly cached RDD. */
  public List<ShuffleDependency> uncachedShuffles() {
    return findShuffles(node -> !isWhollyCached(node));
  }

  public List<Integer> cachedRddIds() {
    return nodes.values().stream()
        .filter(node -> node.level().caches())
        .map(node -> node.rdd().id())
        .toList();
  }

  public List<Event.RddInfo> describe() {
    List<RDD<?>> rdds = new ArrayList<>(nodes.size());
    for (Node node : nodes.values()) {
      rdds.add(node.rdd());
    }
    return RddDescriptions.of(rdds);
  }

  /** Whether one task or several may read some partition more than once. */
  public boolean mayReadAPartitionTwice() {
    Set<Integer> parents = new HashSet<>();
    for (Node node : nodes.values()) {
      for (Dependency dependency : node.recipe().dependencies()) {
        if (node.recipe() instanceof Cartesian<?, ?>
            || (dependency instanceof NarrowDependency && !parents.add(dependency.parent().id()))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Comes after {@link #task} has been called for each task. */
  public synchronized StagePlan plan(StagePlan.Goal goal) {
    BitSet firstCachedHere = new BitSet();
    int index = 0;
    for (Node node : nodes.values()) {
      boolean first = node.level().caches() && node.rdd().takeFirstCaching();
      firstCachedHere.set(index++, first && !sharedRddIds.contains(node.rdd().id()));
    }
    cachedInputs.clear();
    return new StagePlan(
        last.id(),
        nodes.keySet().stream().mapToInt(Integer::intValue).toArray(),
        nodes.values().stream().map(node -> node.recipe().operator()).toArray(Operator<?>[]::new),
        nodes.values().stream().map(Node::level).toArray(StorageLevel[]::new),
        firstCachedHere,
        goal);
  }

  /**
   * Gathers a task's splits. It prefers the holders of the first cached input found, and the hosts
   * of the first split.
   */
  public synchronized PreparedStage.Task task(int partition, Codecs codecs) {
    Map<Long, Object> splits = new HashMap<>();
    List<ExecutorId> executors = List.of();
    List<String> hosts = List.of();
    Set<Long> seen = new HashSet<>();
    Deque<Long> waiting = new ArrayDeque<>(List.of(TaskInputs.key(last.id(), partition)));
    while (!waiting.isEmpty()) {
      long key = waiting.removeFirst();
      Node node = requireNonNull(nodes.get((int) (key >>> 32)));
      int index = (int) key;
      Object split = node.recipe().split(index);
      if (split != null) {
        splits.put(key, split);
      }
      if (node.level().caches() && !cachedInputs.add(key)) {
        sharedRddIds.add(node.rdd().id());
      }
      if (executors.isEmpty() && node.level().caches()) {
        executors = blocks.locations(BlockId.ofPartition(node.rdd().id(), index));
      }
      if (executors.isEmpty() && hosts.isEmpty()) {
        hosts = node.recipe().preferredHosts(index);
      }
      node.recipe()
          .visitInputs(
              index,
              (parent, input) -> {
                if (seen.add(TaskInputs.key(parent.id(), input))) {
                  waiting.addLast(TaskInputs.key(parent.id(), input));
                }
              });
    }
    return new PreparedStage.Task(partition, TaskInputs.encode(splits, codecs), executors, hosts);
  }

  private List<ShuffleDependency> findShuffles(Predicate<Node> isComputed) {
    List<ShuffleDependency> found = new ArrayList<>();
    Set<RDD<?>> seen = new HashSet<>(List.of(last));
    Deque<RDD<?>> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      RDD<?> rdd = waiting.removeFirst();
      Node node = nodes.get(rdd.id());
      if (node == null) {
        node = new Node(rdd, rdd.recipe(), rdd.levelInTasks());
        nodes.put(rdd.id(), node);
      }
      if (!isComputed.test(node)) {
        continue;
      }
      for (Dependency dependency : node.recipe().dependencies()) {
        if (dependency instanceof ShuffleDependency shuffle) {
          found.add(shuffle);
        } else if (seen.add(dependency.parent())) {
          waiting.addLast(dependency.parent());
        }
      }
    }
    return found;
  }

  private boolean isWhollyCached(Node node) {
    return node.level().caches()
        && IntStream.range(0, node.rdd().partitionCount())
            .noneMatch(
                partition ->
                    blocks.locations(BlockId.ofPartition(node.rdd().id(), partition)).isEmpty());
  }
}
