package dev.spindle.api.transform;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.function.Merger;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import dev.spindle.core.task.RunningTask;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The transformations that work within a partition. */
public final class Mapping {
  private Mapping() {}

  public static <K, V, U> RDD<Tuple2<K, U>> mapValues(
      RDD<Tuple2<K, V>> pairs, Mapper<V, U> function) {
    return pairs.transform(new Specialized<>(MapValuesCursor.class, function), true);
  }

  public static <T, K> RDD<Tuple2<K, T>> keyBy(RDD<T> rdd, Mapper<T, K> function) {
    return rdd.transform(new Specialized<>(KeyByCursor.class, function), false);
  }

  public static <T> RDD<Double> toDoubles(RDD<T> rdd, DoubleFunction<T> function) {
    return rdd.transform(new Specialized<>(ToDoubleCursor.class, function), false);
  }

  public static <K, V, U> RDD<Tuple2<K, U>> flatMapValues(
      RDD<Tuple2<K, V>> pairs, Mapper<V, Iterator<U>> function) {
    return pairs.flatMap(
        pair -> new WithKey<>(pair._1(), returned(function.call(pair._2()))), true);
  }

  public static <K, V> RDD<K> keys(RDD<Tuple2<K, V>> pairs) {
    return pairs.map(Tuple2::_1);
  }

  public static <K, V> RDD<V> values(RDD<Tuple2<K, V>> pairs) {
    return pairs.map(Tuple2::_2);
  }

  public static <T, R> RDD<R> partitions(
      RDD<T> rdd, Mapper<Iterator<T>, Iterator<R>> function, boolean keepsKeys) {
    return rdd.transform(
        (partition, records, task) -> Cursor.of(returned(function.call(records.asIterator()))),
        keepsKeys);
  }

  public static <T, R> RDD<R> partitionsWithIndex(
      RDD<T> rdd, Merger<Integer, Iterator<T>, Iterator<R>> function, boolean keepsKeys) {
    return rdd.transform(
        (partition, records, task) ->
            Cursor.of(returned(function.call(partition, records.asIterator()))),
        keepsKeys);
  }

  public static <T> RDD<List<T>> glom(RDD<T> rdd) {
    return rdd.transform(
        (partition, records, task) -> {
          List<T> all = new ArrayList<>();
          records.drainTo(all);
          return Cursor.of(List.of(all).iterator());
        },
        false);
  }

  /** Checks what a user's function returned. */
  public static <T> Iterator<T> returned(@Nullable Iterator<T> records) {
    return requireNonNull(records, "A function returned null instead of an iterator");
  }

  /** A step whose template takes its input and a function. */
  record Specialized<T, R>(Class<?> template, Serializable function)
      implements RDD.PartitionFunction<T, R> {
    @Override
    public Cursor<R> apply(int partition, Cursor<T> records, RunningTask task) {
      return Unchecked.cast(
          Specializer.create(Cursor.class, template, records, function, records, function));
    }
  }

  private record WithKey<K, V>(K key, Iterator<V> values) implements Iterator<Tuple2<K, V>> {
    @Override
    public boolean hasNext() {
      return values.hasNext();
    }

    @Override
    public Tuple2<K, V> next() {
      return new Tuple2<>(key, values.next());
    }
  }
}
