package dev.spindle.core.lineage;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.shuffle.ShuffleSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the RDDs of one context share. Thread-safe. */
public final class Lineage {
  /** Is told of what leaves data on the executors. */
  public interface Listener {
    void shuffleCreated(ShuffleDependency shuffle);

    void checkpointMarked(RDD<?> rdd);

    void checkpointSaved(RDD<?> rdd);
  }

  private final AtomicInteger nextRddId = new AtomicInteger();
  private final AtomicInteger nextShuffleId = new AtomicInteger();
  private final Codecs codecs;
  private final Listener listener;
  private volatile boolean usesCheckpoints;

  public Lineage(Codecs codecs, Listener listener) {
    this.codecs = codecs;
    this.listener = listener;
  }

  /** Cuts a copy of the list into even slices. */
  public <T> RDD<T> parallelize(List<T> records, int slices) {
    if (slices < 1) {
      throw new IllegalArgumentException(
          "The number of partitions must be positive, but is " + slices + ".");
    }
    return new SourceRDD<>(this, new ListSource<>(new ArrayList<>(records), slices, codecs));
  }

  /**
   * Joins RDDs end to end. If all have one partitioner it is kept, and partitions of the same
   * number are joined instead.
   */
  public <T> RDD<T> union(List<? extends RDD<? extends T>> parents) {
    List<RDD<?>> all = List.copyOf(parents);
    // An RDD without partitions must not cost the others their partitioner.
    boolean anyPartitioned = all.stream().anyMatch(parent -> parent.partitioner().isPresent());
    List<RDD<?>> notEmpty =
        anyPartitioned ? all.stream().filter(parent -> parent.partitionCount() > 0).toList() : all;
    Optional<KeyPartitioner> shared =
        notEmpty.isEmpty() ? Optional.empty() : notEmpty.get(0).partitioner();
    if (shared.isPresent()
        && notEmpty.stream().allMatch(parent -> parent.partitioner().equals(shared))) {
      return new RDD<>(this, new AlignedUnion<>(notEmpty), shared.get());
    }
    return new RDD<>(this, new Union<>(all), null);
  }

  int newRddId() {
    return nextRddId.getAndIncrement();
  }

  ShuffleDependency newShuffle(
      RDD<?> parent,
      KeyPartitioner partitioner,
      boolean reducerHashes,
      @Nullable Aggregation<?, ?> mapSide) {
    if (partitioner.numPartitions() < 1 && parent.partitionCount() > 0) {
      throw new IllegalArgumentException(
          "Records cannot be shuffled into "
              + partitioner.numPartitions()
              + " partitions. Ask for 1 or more.");
    }
    ShuffleSpec spec =
        new ShuffleSpec(
            nextShuffleId.getAndIncrement(),
            partitioner,
            reducerHashes || partitioner.partitionsByHash());
    ShuffleDependency shuffle =
        new ShuffleDependency(parent, spec, partitioner.numPartitions(), mapSide);
    listener.shuffleCreated(shuffle);
    return shuffle;
  }

  void checkpointMarked(RDD<?> rdd) {
    usesCheckpoints = true;
    listener.checkpointMarked(rdd);
  }

  void checkpointSaved(RDD<?> rdd) {
    listener.checkpointSaved(rdd);
  }

  boolean usesCheckpoints() {
    return usesCheckpoints;
  }
}
