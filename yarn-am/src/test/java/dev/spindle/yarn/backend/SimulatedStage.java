package dev.spindle.yarn.backend;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.scheduler.PreparedStage;
import dev.spindle.core.scheduler.ShuffleDefinition;
import dev.spindle.core.scheduler.StageDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A stage whose data is its provenance: for each random map or cached partition that a record
 * descends from, which run of it that was. Data that descends from two runs of one is wrong.
 */
final class SimulatedStage implements StageDefinition {
  /** A cached RDD that several stages may read. */
  record Cached(int rddId, boolean isRandom, List<ShuffleDefinition> inputs) {}

  /** What executors are sent. */
  record Code(SimulatedStage stage, Map<Integer, MapLocations> locations) {}

  /** Provenance, as a set of {@code map=run}. */
  record Data(Set<String> origins) {
    long checksum() {
      return origins.stream().mapToLong(o -> new SplittableRandom(o.hashCode()).nextLong()).sum();
    }

    boolean isMixed() {
      return origins.stream()
              .map(origin -> origin.substring(0, origin.indexOf('=')))
              .distinct()
              .count()
          < origins.size();
    }
  }

  final String name;
  final boolean isResult;
  final boolean isRandom;
  final List<ShuffleDefinition> direct;
  final List<Cached> cached;
  private final Simulation world;

  SimulatedStage(
      Simulation world,
      String name,
      boolean isResult,
      boolean isRandom,
      List<ShuffleDefinition> direct,
      List<Cached> cached) {
    this.world = world;
    this.name = name;
    this.isResult = isResult;
    this.isRandom = isRandom;
    this.direct = direct;
    this.cached = cached;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int partitionCount() {
    return world.partitions;
  }

  @Override
  public List<ShuffleDefinition> inputs() {
    return inputsThrough(rdd -> true);
  }

  @Override
  public List<ShuffleDefinition> requiredInputs() {
    return inputsThrough(
        rdd -> IntStream.range(0, world.partitions).anyMatch(p -> holders(rdd, p).isEmpty()));
  }

  @Override
  public List<Integer> cachedRddIds() {
    return cached.stream().map(Cached::rddId).toList();
  }

  @Override
  public PreparedStage prepare(
      int[] partitions, Map<Integer, MapLocations> locations, Map<String, String> properties) {
    List<PreparedStage.Task> tasks = new ArrayList<>();
    for (int partition : partitions) {
      List<ExecutorId> executors = cached.isEmpty() ? List.of() : holders(cached.get(0), partition);
      List<String> hosts = inputs().isEmpty() ? List.of("host" + partition % 3) : List.of();
      tasks.add(new PreparedStage.Task(partition, new byte[0], executors, hosts));
    }
    return new PreparedStage(world.pack(new Code(this, locations)), tasks);
  }

  private List<ExecutorId> holders(Cached rdd, int partition) {
    return world.blocks.locations(BlockId.ofPartition(rdd.rddId(), partition));
  }

  private List<ShuffleDefinition> inputsThrough(Predicate<Cached> computed) {
    Stream<ShuffleDefinition> behindCache =
        cached.stream().filter(computed).flatMap(rdd -> rdd.inputs().stream());
    return Stream.concat(direct.stream(), behindCache).distinct().toList();
  }
}
