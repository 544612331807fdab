package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.cluster.NodeId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known of one shuffle across jobs. It holds nothing of the lineage. */
final class ShuffleOutputs {
  final int shuffleId;

  /** The maps whose accumulator updates have gone into a job's outcome. */
  final BitSet counted = new BitSet();

  /** The shuffles that were computed from this one, and those that it was computed from. */
  final Set<ShuffleOutputs> consumers = new LinkedHashSet<>();

  final Set<ShuffleOutputs> sources = new LinkedHashSet<>();

  /** Whether any stage may have used the data since it last changed. */
  boolean consumed;

  private final NodeId[] nodes;
  private final long[] taskIds;
  private final long[] checksums;
  private final BitSet available = new BitSet();
  // Includes lost outputs, whose checksums their replacements are held against.
  private final BitSet everWritten = new BitSet();
  private final Set<NodeId> nodesWithBadFile = new HashSet<>();
  private final Map<NodeId, Integer> countByNode = new HashMap<>();
  private int availableCount;
  private @Nullable MapLocations snapshot;

  ShuffleOutputs(int shuffleId, int mapCount) {
    this.shuffleId = shuffleId;
    this.nodes = new NodeId[mapCount];
    this.taskIds = new long[mapCount];
    this.checksums = new long[mapCount];
  }

  int mapCount() {
    return nodes.length;
  }

  boolean isComplete() {
    return availableCount == nodes.length;
  }

  boolean has(int map) {
    return available.get(map);
  }

  boolean hasAnyOn(NodeId node) {
    return countByNode.containsKey(node);
  }

  int[] missing() {
    return IntStream.range(0, nodes.length).filter(map -> !has(map)).toArray();
  }

  /** Only for a complete shuffle. */
  MapLocations locations() {
    if (snapshot == null) {
      snapshot = new MapLocations(nodes.clone(), taskIds.clone());
    }
    return snapshot;
  }

  /** Fills in a missing output, and returns whether it differs from an earlier one. */
  boolean register(int map, NodeId node, long taskId, long checksum) {
    boolean changed = everWritten.get(map) && checksums[map] != checksum;
    nodes[map] = node;
    taskIds[map] = taskId;
    checksums[map] = checksum;
    everWritten.set(map);
    available.set(map);
    availableCount++;
    countByNode.merge(node, 1, Integer::sum);
    snapshot = null;
    return changed;
  }

  /** Where an output lies, unless it is lost or has been replaced. */
  Optional<NodeId> nodeOf(int map, long taskId) {
    return map >= 0 && has(map) && taskIds[map] == taskId
        ? Optional.of(nodes[map])
        : Optional.empty();
  }

  /** A second bad file on a node condemns the rest there, or each would cost an attempt to find. */
  void removeBadFile(int map) {
    if (nodesWithBadFile.add(nodes[map])) {
      remove(map);
    } else {
      removeOn(nodes[map]);
    }
  }

  void removeOn(NodeId node) {
    nodesWithBadFile.remove(node);
    for (int map = 0; map < nodes.length && hasAnyOn(node); map++) {
      if (has(map) && nodes[map].equals(node)) {
        remove(map);
      }
    }
  }

  /** Starts again, as though no map had ever run. */
  void clear() {
    available.clear();
    everWritten.clear();
    countByNode.clear();
    availableCount = 0;
  }

  private void remove(int map) {
    available.clear(map);
    availableCount--;
    countByNode.computeIfPresent(nodes[map], (node, count) -> count == 1 ? null : count - 1);
  }
}
