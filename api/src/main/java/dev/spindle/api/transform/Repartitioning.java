package dev.spindle.api.transform;

import dev.spindle.api.sample.XorShift;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import org.apache.spark.HashPartitioner;
import scala.Tuple2;

/** Changes the number of partitions. */
public final class Repartitioning {
  private Repartitioning() {}

  /**
   * With {@code shuffle}, each partition deals its records out in turn, starting at a place that
   * its number decides.
   */
  public static <T> RDD<T> coalesce(RDD<T> rdd, int count, boolean shuffle) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "The number of partitions must be positive, but is " + count + ".");
    }
    if (!shuffle) {
      return rdd.coalesce(count);
    }
    RDD<Tuple2<Integer, T>> dealt =
        rdd.transform(
            (partition, records, task) ->
                records.map(new Dealer<>(new XorShift(partition).nextInt(count), count)),
            false);
    return Mapping.values(Pairs.partition(dealt, new HashPartitioner(count)));
  }

  private static final class Dealer<T> implements Mapper<T, Tuple2<Integer, T>> {
    private final int count;
    private int last;

    Dealer(int last, int count) {
      this.last = last;
      this.count = count;
    }

    @Override
    public Tuple2<Integer, T> call(T record) {
      last = last + 1 == count ? 0 : last + 1;
      return new Tuple2<>(last, record);
    }
  }
}
