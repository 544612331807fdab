package org.apache.spark.rdd;

import dev.spindle.api.action.Folds;
import dev.spindle.api.action.Takes;
import dev.spindle.api.context.LineageText;
import dev.spindle.api.context.SparkErrors;
import dev.spindle.api.files.HadoopFiles;
import dev.spindle.api.sample.Samples;
import dev.spindle.api.transform.Partitioners;
import dev.spindle.api.transform.SetOperations;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.driver.LocalCheckpoint;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.reflect.ClassTag;

/**
 * The handle that {@code JavaRDD.rdd()} returns, with the methods that Java programs call on it. It
 * can be serialized, so that an object which holds one can be, but the copy cannot be used.
 */
public class RDD<T> implements Serializable {
  private final transient @Nullable SparkContext context;
  private final transient dev.spindle.core.lineage.@Nullable RDD<T> engine;
  private final Class<?> elementClass;

  /** For the engine: a transformation. */
  public interface Derivation<T, R> {
    dev.spindle.core.lineage.RDD<R> apply(dev.spindle.core.lineage.RDD<T> rdd) throws Exception;
  }

  /** For the engine: an action. */
  public interface Action<T, R> {
    R run(Driver driver, dev.spindle.core.lineage.RDD<T> rdd) throws Exception;
  }

  /** For the engine: an action that writes files. */
  public interface Saving<T> {
    void run(HadoopFiles files, dev.spindle.core.lineage.RDD<T> rdd) throws Exception;
  }

  private record Numbered(int index) implements Partition {}

  /** For the engine. */
  public RDD(SparkContext context, dev.spindle.core.lineage.RDD<T> engine) {
    this(context, engine, Object.class);
  }

  private RDD(SparkContext context, dev.spindle.core.lineage.RDD<T> engine, Class<?> elementClass) {
    this.context = context;
    this.engine = engine;
    this.elementClass = elementClass;
  }

  /** For the engine. */
  public final dev.spindle.core.lineage.RDD<T> engine() {
    if (engine == null) {
      throw SparkErrors.usedInTask("An RDD");
    }
    return engine;
  }

  /** For the engine. */
  public final <R> RDD<R> derive(Derivation<T, R> derivation) {
    SparkErrors.refuseInTask("An RDD");
    return new RDD<>(context(), SparkErrors.translating(() -> derivation.apply(engine())));
  }

  /** For the engine. */
  public final <R> R act(Action<T, R> action) {
    return SparkErrors.translating(() -> action.run(context().driver(), engine()));
  }

  /** For the engine. */
  public final void save(Saving<T> saving) {
    act(
        (driver, rdd) -> {
          saving.run(context().hadoop(), rdd);
          return true;
        });
  }

  public SparkContext context() {
    if (context == null) {
      throw SparkErrors.usedInTask("An RDD");
    }
    return context;
  }

  public SparkContext sparkContext() {
    return context();
  }

  public JavaRDD<T> toJavaRDD() {
    return new JavaRDD<>(this, null);
  }

  public ClassTag<T> elementClassTag() {
    return ClassTag.apply(elementClass);
  }

  /** Returns a handle whose {@link #collect} and {@link #take} make arrays of that class. */
  public RDD<T> retag(Class<T> type) {
    return new RDD<>(context(), engine(), type);
  }

  public int id() {
    return engine().id();
  }

  public @Nullable String name() {
    return engine().name();
  }

  public RDD<T> setName(String name) {
    engine().setName(name);
    return this;
  }

  public final int getNumPartitions() {
    return engine().partitionCount();
  }

  public final Partition[] partitions() {
    return IntStream.range(0, getNumPartitions()).mapToObj(Numbered::new).toArray(Partition[]::new);
  }

  public Partition[] getPartitions() {
    return partitions();
  }

  public Option<Partitioner> partitioner() {
    return Option.apply(Partitioners.of(engine()));
  }

  public RDD<T> cache() {
    return persist();
  }

  public RDD<T> persist() {
    return persist(StorageLevel.MEMORY_ONLY());
  }

  public RDD<T> persist(StorageLevel level) {
    context().persistence().persist(engine(), level);
    return this;
  }

  /** No later job sees the cached partitions, whatever {@code blocking} is. */
  public RDD<T> unpersist(boolean blocking) {
    context().persistence().unpersist(engine());
    return this;
  }

  public StorageLevel getStorageLevel() {
    return context().persistence().levelOf(engine());
  }

  public void checkpoint() {
    context().hadoop().markForCheckpoint(engine());
  }

  /** Checkpoints into the executors' cache, which is quick but does not survive the loss of one. */
  public RDD<T> localCheckpoint() {
    LocalCheckpoint.mark(context().driver(), engine());
    return this;
  }

  public boolean isCheckpointed() {
    return engine().isCheckpointed();
  }

  public Option<String> getCheckpointFile() {
    return Option.apply(isCheckpointed() ? context().hadoop().checkpointFile(engine()) : null);
  }

  public RDD<T> distinct() {
    return derive(rdd -> SetOperations.distinct(rdd, rdd.partitionCount()));
  }

  public RDD<T> sample(boolean withReplacement, double fraction, long seed) {
    return derive(rdd -> Samples.sample(rdd, withReplacement, fraction, seed));
  }

  public RDD<T> union(RDD<T> other) {
    return derive(rdd -> rdd.lineage().union(List.of(rdd, other.engine())));
  }

  public RDD<T> intersection(RDD<T> other) {
    return derive(
        rdd -> SetOperations.intersection(rdd, other.engine(), context().driver().settings()));
  }

  public RDD<T> subtract(RDD<T> other) {
    return derive(rdd -> SetOperations.subtract(rdd, other.engine(), Partitioners.sameAs(rdd)));
  }

  public long count() {
    return act(Folds::count);
  }

  public T first() {
    return act(Takes::first);
  }

  public boolean isEmpty() {
    return act(Takes::isEmpty);
  }

  /** Returns an array. */
  public Object collect() {
    return toArray(act((driver, rdd) -> driver.collect(rdd)));
  }

  /** Returns an array. */
  public Object take(int num) {
    return toArray(act((driver, rdd) -> Takes.take(driver, rdd, num)));
  }

  public void saveAsTextFile(String path) {
    save((files, rdd) -> files.saveText(rdd, path, null));
  }

  public void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    save((files, rdd) -> files.saveText(rdd, path, codec));
  }

  public void saveAsObjectFile(String path) {
    save((files, rdd) -> files.saveObjects(rdd, path));
  }

  public String toDebugString() {
    return LineageText.of(engine());
  }

  @Override
  public String toString() {
    return engine == null ? "a copy of an RDD" : engine.toString();
  }

  private Object toArray(List<T> records) {
    Object array = Array.newInstance(elementClass, records.size());
    for (int i = 0; i < records.size(); i++) {
      Array.set(array, i, records.get(i));
    }
    return array;
  }
}
