package dev.spindle.core.lineage;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.shuffle.ExternalCombiner;
import dev.spindle.core.shuffle.ExternalGrouper;
import dev.spindle.core.shuffle.ExternalSorter;
import dev.spindle.core.shuffle.PairInput;
import dev.spindle.core.shuffle.ShuffleSpec;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The transformations that bring equal or neighbouring keys together. None shuffles a parent that
 * already has the partitioner.
 */
public final class Pairs {
  private Pairs() {}

  public static <K, V> RDD<Tuple2<K, V>> partition(
      RDD<Tuple2<K, V>> parent, KeyPartitioner partitioner) {
    if (isPartitioned(parent, partitioner)) {
      return parent;
    }
    ShuffleDependency shuffle = parent.lineage().newShuffle(parent, partitioner, false, null);
    ShuffleSpec spec = shuffle.spec();
    return keyed(
        List.of(shuffle),
        partitioner,
        partitioner,
        (partition, evaluation) -> evaluation.shuffle(spec, partition).pairs());
  }

  /** Always shuffles. Pairs with equal keys keep their order. */
  public static <K, V> RDD<Tuple2<K, V>> sort(
      RDD<Tuple2<K, V>> parent, KeyPartitioner partitioner, KeyOrder order) {
    ShuffleDependency shuffle = parent.lineage().newShuffle(parent, partitioner, false, null);
    ShuffleSpec spec = shuffle.spec();
    return keyed(
        List.of(shuffle),
        partitioner,
        order,
        (partition, evaluation) ->
            ExternalSorter.sort(evaluation.shuffle(spec, partition), order, evaluation.task()));
  }

  public static <K, V, C> RDD<Tuple2<K, C>> combine(
      RDD<Tuple2<K, V>> parent,
      KeyPartitioner partitioner,
      Aggregation<V, C> aggregation,
      boolean mapSide) {
    Dependency dependency = dependOn(parent, partitioner, mapSide ? aggregation : null);
    Aggregation<?, C> reduceSide =
        mapSide && dependency instanceof ShuffleDependency
            ? aggregation.ofCombiners()
            : aggregation;
    return keyed(
        List.of(dependency),
        partitioner,
        aggregation,
        new Combine<>(Side.of(dependency), reduceSide));
  }

  /**
   * Gives each key with one iterable for each parent. A key's values keep the order of their
   * partitions.
   */
  public static <K> RDD<Tuple2<K, Iterable<?>[]>> cogroup(
      List<? extends RDD<? extends Tuple2<K, ?>>> parents, KeyPartitioner partitioner) {
    List<Dependency> dependencies =
        parents.stream().map(parent -> dependOn(parent, partitioner, null)).toList();
    List<Side> sides = dependencies.stream().map(Side::of).toList();
    return keyed(
        dependencies,
        partitioner,
        partitioner,
        (partition, evaluation) ->
            ExternalGrouper.group(
                sides.stream().map(side -> side.input(partition, evaluation)).toList(),
                evaluation.task()));
  }

  public static <K, V> RDD<Tuple2<K, Iterable<V>>> group(
      RDD<Tuple2<K, V>> parent, KeyPartitioner partitioner) {
    return cogroup(List.of(parent), partitioner)
        .map(group -> new Tuple2<>(group._1(), Unchecked.<Iterable<V>>cast(group._2()[0])), true);
  }

  private static boolean isPartitioned(RDD<?> rdd, KeyPartitioner partitioner) {
    return rdd.partitioner().filter(partitioner::equals).isPresent();
  }

  private static Dependency dependOn(
      RDD<?> parent, KeyPartitioner partitioner, @Nullable Aggregation<?, ?> mapSide) {
    return isPartitioned(parent, partitioner)
        ? new NarrowDependency(parent)
        : parent.lineage().newShuffle(parent, partitioner, true, mapSide);
  }

  private static <T> RDD<T> keyed(
      List<Dependency> dependencies,
      KeyPartitioner partitioner,
      Object functions,
      Operator<T> operator) {
    Recipe<T> recipe =
        new Recipe<>(dependencies) {
          @Override
          int countPartitions() {
            return partitioner.numPartitions();
          }

          @Override
          Operator<T> operator() {
            return operator;
          }
        };
    return new RDD<>(dependencies.get(0).parent().lineage(), recipe, partitioner)
        .checked(List.of(functions, partitioner));
  }

  /** One input of a keyed operator: a shuffle, or else a parent in the same stage. */
  private record Side(int parentId, @Nullable ShuffleSpec shuffle) implements Serializable {
    static Side of(Dependency dependency) {
      return new Side(
          dependency.parent().id(),
          dependency instanceof ShuffleDependency shuffled ? shuffled.spec() : null);
    }

    PairInput input(int partition, Evaluation evaluation) {
      return shuffle != null
          ? new PairInput.Encoded(() -> evaluation.shuffle(shuffle, partition))
          : new PairInput.Decoded(() -> evaluation.open(parentId, partition));
    }
  }

  private record Combine<K, C>(Side side, Aggregation<?, C> aggregation)
      implements Operator<Tuple2<K, C>> {
    @Override
    public Cursor<Tuple2<K, C>> open(int partition, Evaluation evaluation) throws Exception {
      return ExternalCombiner.combine(
          side.input(partition, evaluation), aggregation, evaluation.task());
    }
  }
}
