package dev.spindle.core.lineage;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.core.task.RunningTask;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A lazy, partitioned collection. Thread-safe, and lives on the driver only. Each transformation
 * checks at once that its function can be serialized. {@link Pairs} has those that work on keys.
 */
public class RDD<T> {
  private static final int UNCOUNTED = -1;

  private final Lineage lineage;
  private final int id;
  private final CallSite callSite = CallSite.capture();
  private final @Nullable KeyPartitioner partitioner;
  private volatile Recipe<T> recipe;
  private volatile int partitionCount = UNCOUNTED;
  private volatile StorageLevel storageLevel = StorageLevel.NONE;
  private volatile @Nullable String name;
  private final AtomicReference<@Nullable Checkpointer<T>> pendingCheckpoint =
      new AtomicReference<>();
  private final AtomicBoolean neverCached = new AtomicBoolean(true);
  private volatile boolean marked;
  private volatile boolean checkpointed;

  RDD(Lineage lineage, Recipe<T> recipe, @Nullable KeyPartitioner partitioner) {
    this.lineage = lineage;
    this.id = lineage.newRddId();
    this.recipe = recipe;
    this.partitioner = partitioner;
    for (Dependency dependency : recipe.dependencies()) {
      if (dependency.parent().lineage != lineage) {
        throw new SpindleException(
            callSite + " uses an RDD of another context. Make it again in this one.");
      }
    }
  }

  /** Turns one partition into another. */
  @FunctionalInterface
  public interface PartitionFunction<T, R> extends Serializable {
    Cursor<R> apply(int partition, Cursor<T> records, RunningTask task) throws Exception;
  }

  /** Turns the partitions of one number in two RDDs into one. */
  @FunctionalInterface
  public interface ZipFunction<A, B, R> extends Serializable {
    Cursor<R> apply(Cursor<A> first, Cursor<B> second) throws Exception;
  }

  /** Saves an RDD, and returns one with the same partitions and no parents. */
  @FunctionalInterface
  public interface Checkpointer<T> {
    RDD<T> save(RDD<T> rdd) throws Exception;
  }

  public final Lineage lineage() {
    return lineage;
  }

  public final int id() {
    return id;
  }

  public final CallSite callSite() {
    return callSite;
  }

  public final @Nullable String name() {
    return name;
  }

  public final void setName(@Nullable String name) {
    this.name = name;
  }

  public final Optional<KeyPartitioner> partitioner() {
    return Optional.ofNullable(partitioner);
  }

  public final List<Dependency> dependencies() {
    return recipe.dependencies();
  }

  public final StorageLevel storageLevel() {
    return storageLevel;
  }

  /** For the driver, which also frees the blocks. */
  public final void setStorageLevel(StorageLevel level) {
    storageLevel = level;
  }

  /**
   * The first call lists the inputs of all ancestors, and throws, undeclared, whatever that throws.
   */
  public final int partitionCount() {
    if (partitionCount == UNCOUNTED) {
      countAncestorsFirst();
    }
    return partitionCount;
  }

  public final <R> RDD<R> map(Mapper<? super T, ? extends R> function) {
    return map(function, false);
  }

  /** With {@code keepsKeys} the partitioner is kept. */
  public final <R> RDD<R> map(Mapper<? super T, ? extends R> function, boolean keepsKeys) {
    return this.<R>step(new Steps.MapStep<>(function), keepsKeys).checked(function);
  }

  public final RDD<T> filter(Mapper<? super T, Boolean> keep) {
    return this.<T>step(new Steps.FilterStep<>(keep), true).checked(keep);
  }

  public final <R> RDD<R> flatMap(
      Mapper<? super T, ? extends Iterator<? extends R>> function, boolean keepsKeys) {
    return this.<R>step(new Steps.FlatMapStep<>(function), keepsKeys).checked(function);
  }

  public final <R> RDD<R> transform(PartitionFunction<T, R> function, boolean keepsKeys) {
    return step(function, keepsKeys).checked(function);
  }

  /** The two must have as many partitions. */
  public final <B, R> RDD<R> zipPartitions(RDD<B> other, ZipFunction<T, B, R> function) {
    return new RDD<R>(lineage, new Zip<>(this, other, function), null).checked(function);
  }

  /** Joins neighbouring partitions, without a shuffle, until there are at most {@code count}. */
  public final RDD<T> coalesce(int count) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "The number of partitions must be positive, but is " + count + ".");
    }
    return new RDD<>(lineage, new Coalesce<>(this, count), null);
  }

  public final <B> RDD<Tuple2<T, B>> cartesian(RDD<B> other) {
    return new RDD<>(lineage, new Cartesian<>(this, other), null);
  }

  /** After the next job that uses this RDD, saves it and forgets its parents. */
  public final void markForCheckpoint(Checkpointer<T> checkpointer) {
    if (!checkpointed) {
      pendingCheckpoint.set(checkpointer);
      marked = true;
      lineage.checkpointMarked(this);
    }
  }

  public final boolean isCheckpointed() {
    return checkpointed;
  }

  /** Saves the nearest marked RDD on each path from this one to its sources. */
  public final void saveMarkedCheckpoints() throws Exception {
    if (!lineage.usesCheckpoints()) {
      return;
    }
    Set<RDD<?>> seen = new HashSet<>(List.of(this));
    Deque<RDD<?>> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      RDD<?> rdd = waiting.pop();
      if (!rdd.saveIfMarked()) {
        rdd.dependencies().stream()
            .map(Dependency::parent)
            .filter(seen::add)
            .forEach(waiting::push);
      }
    }
  }

  @Override
  public String toString() {
    return (name == null ? "" : name + " ") + "RDD " + id + " from " + callSite;
  }

  /**
   * How tasks cache it. Until its checkpoint is saved that includes the disk, so that saving
   * neither computes it again nor finds other records than the action did.
   */
  final StorageLevel levelInTasks() {
    return marked && !checkpointed ? storageLevel.withDisk() : storageLevel;
  }

  /** True for the first stage attempt that is sent out to cache it. */
  final boolean takeFirstCaching() {
    return neverCached.getAndSet(false);
  }

  final Recipe<T> recipe() {
    return recipe;
  }

  /** Fails at the user's line, rather than when a job starts, if the function cannot be shipped. */
  final RDD<T> checked(Object function) {
    JavaSerialization.checkSerializable(function, "the function given to " + callSite);
    return this;
  }

  private <R> RDD<R> step(PartitionFunction<T, R> function, boolean keepsKeys) {
    return new RDD<>(lineage, new Transform<>(this, function), keepsKeys ? partitioner : null);
  }

  private boolean saveIfMarked() throws Exception {
    Checkpointer<T> checkpointer = pendingCheckpoint.getAndSet(null);
    if (checkpointer == null) {
      return false;
    }
    try {
      RDD<T> saved = checkpointer.save(this);
      if (saved.partitionCount() != partitionCount()) {
        throw new IllegalStateException(
            "The checkpoint of " + this + " has another number of partitions");
      }
      recipe = new Transform<>(saved, (partition, records, task) -> records);
      checkpointed = true;
      lineage.checkpointSaved(this);
      return true;
    } finally {
      if (!checkpointed) {
        pendingCheckpoint.set(checkpointer);
      }
    }
  }

  private void countAncestorsFirst() {
    Deque<RDD<?>> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      RDD<?> rdd = waiting.getFirst();
      int before = waiting.size();
      for (Dependency dependency : rdd.dependencies()) {
        if (dependency.parent().partitionCount == UNCOUNTED) {
          waiting.push(dependency.parent());
        }
      }
      if (waiting.size() == before) {
        waiting.pop().countOwnPartitions();
      }
    }
  }

  private synchronized void countOwnPartitions() {
    try {
      if (partitionCount == UNCOUNTED) {
        partitionCount = recipe.countPartitions();
      }
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }
}
