package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.MapLocations;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A stage whose code is its name. */
class FakeStage implements StageDefinition {
  private static final AtomicInteger NEXT_SHUFFLE_ID = new AtomicInteger();

  final List<Map<Integer, MapLocations>> locationsSeen = new CopyOnWriteArrayList<>();
  final List<ShuffleDefinition> behindCache = new ArrayList<>();
  List<Integer> cachedRddIds = List.of();
  IntFunction<List<Integer>> cachedOn = partition -> List.of();
  IntFunction<List<String>> storedOn = partition -> List.of();

  private final String name;
  private final int partitionCount;
  private final List<ShuffleDefinition> inputs;

  FakeStage(String name, int partitionCount, ShuffleDefinition... inputs) {
    this.name = name;
    this.partitionCount = partitionCount;
    this.inputs = List.of(inputs);
  }

  static ShuffleDefinition shuffle(String name, int mapCount, ShuffleDefinition... inputs) {
    return new FakeStage(name, mapCount, inputs).shuffled();
  }

  ShuffleDefinition shuffled() {
    return new ShuffleDefinition(NEXT_SHUFFLE_ID.getAndIncrement(), 1, this);
  }

  JobRequest request(Map<String, String> properties) {
    return new JobRequest(this, IntStream.range(0, partitionCount).toArray(), properties);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int partitionCount() {
    return partitionCount;
  }

  @Override
  public List<ShuffleDefinition> inputs() {
    return inputs;
  }

  @Override
  public List<ShuffleDefinition> requiredInputs() {
    return inputs.stream().filter(input -> !behindCache.contains(input)).toList();
  }

  @Override
  public List<Integer> cachedRddIds() {
    return cachedRddIds;
  }

  @Override
  public PreparedStage prepare(
      int[] partitions, Map<Integer, MapLocations> locations, Map<String, String> properties) {
    locationsSeen.add(locations);
    List<PreparedStage.Task> tasks = new ArrayList<>();
    for (int partition : partitions) {
      List<ExecutorId> executors = cachedOn.apply(partition).stream().map(ExecutorId::new).toList();
      tasks.add(
          new PreparedStage.Task(partition, new byte[0], executors, storedOn.apply(partition)));
    }
    return new PreparedStage(name.getBytes(StandardCharsets.UTF_8), tasks);
  }
}
