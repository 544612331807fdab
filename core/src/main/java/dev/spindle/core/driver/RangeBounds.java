package dev.spindle.core.driver;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.page.EncodedList;
import dev.spindle.core.partition.ByRange;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Chooses the bounds that split an RDD's keys into ranges of about equal size, from a sample. The
 * same input gives the same bounds.
 */
public final class RangeBounds {
  private static final int SAMPLES_PER_RANGE = 200;
  private static final int MAX_SAMPLES = 1_000_000;

  /** A sample of keys that are larger than this has fewer of them, so that it fits in memory. */
  private static final int BYTES_PER_SAMPLE = 512;

  private static final int MOST_SHRINKING = 30;

  /** Lets a partition be this much larger than the mean before it must be sampled again. */
  private static final int OVERSAMPLING = 3;

  @SuppressWarnings("ArrayRecordComponent") // An opaque payload, never compared.
  private record Sample(long count, byte[] keys) implements Serializable {}

  private record Weighted(@Nullable Object key, double weight) {}

  private RangeBounds() {}

  /**
   * Runs a job. The result has fewer partitions than asked for where there are few distinct keys.
   */
  public static ByRange sample(
      Driver driver, RDD<? extends Tuple2<?, ?>> pairs, int partitions, KeyOrder order) {
    if (partitions < 0) {
      throw new IllegalArgumentException(
          "The number of partitions cannot be negative, but is " + partitions + ".");
    }
    if (partitions <= 1 || pairs.partitionCount() == 0) {
      return new ByRange(List.of(), order);
    }
    int wanted = (int) Math.min(MAX_SAMPLES, (long) SAMPLES_PER_RANGE * partitions);
    int each = 1 + OVERSAMPLING * wanted / pairs.partitionCount();
    List<Sample> samples = draw(driver, pairs, Driver.allPartitions(pairs), each);
    double rate =
        (double) wanted / (double) Math.max(1, samples.stream().mapToLong(Sample::count).sum());
    int[] large =
        IntStream.range(0, samples.size())
            .filter(i -> Math.min(1, rate) * (double) samples.get(i).count() > each)
            .toArray();
    if (large.length > 0) {
      List<Sample> again = draw(driver, pairs, large, 1 + wanted / large.length);
      for (int i = 0; i < large.length; i++) {
        samples.set(large[i], again.get(i));
      }
    }
    List<Weighted> keys = new ArrayList<>();
    for (Sample sample : samples) {
      EncodedList<Object> drawn = new EncodedList<>(sample.keys());
      double weight = (double) sample.count() / drawn.size();
      drawn
          .open(driver.codecs())
          .asIterator()
          .forEachRemaining(key -> keys.add(new Weighted(key, weight)));
    }
    return new ByRange(
        new EncodedKeys(chooseBounds(keys, partitions, order), driver.codecs()), order);
  }

  private static <T extends Tuple2<?, ?>> List<Sample> draw(
      Driver driver, RDD<T> pairs, int[] partitions, int size) {
    return driver.runJob(pairs, partitions, (records, task) -> reservoir(records, size, task));
  }

  /** Keeps each key with equal chance, drawing random numbers only for those that it keeps. */
  private static Sample reservoir(
      Cursor<? extends Tuple2<?, ?>> pairs, int wanted, RunningTask task) throws Exception {
    SplittableRandom random = new SplittableRandom(task.partition());
    Encoder encoder = task.codecs().newEncoder();
    ByteOutput encoded = new ByteOutput(64);
    List<byte[]> kept = new ArrayList<>();
    int size = wanted;
    long maxBytes = (long) wanted * BYTES_PER_SAMPLE;
    long keptBytes = 0;
    double threshold = 1;
    long count = 0;
    for (Object pair = pairs.next(); pair != Cursor.END; pair = pairs.next()) {
      // Encoded at once, since the program may use the same object for its next key.
      encoded.truncate(0);
      encoder.write(requireNonNull((Tuple2<?, ?>) pair)._1(), encoded);
      byte[] key = encoded.toByteArray();
      count++;
      if (kept.size() < size) {
        kept.add(key);
        keptBytes += key.length;
        if (keptBytes > maxBytes && kept.size() >= wanted / MOST_SHRINKING) {
          size = kept.size();
        }
      } else {
        kept.set(random.nextInt(size), key);
      }
      if (kept.size() == size) {
        threshold *= Math.pow(1 - random.nextDouble(), 1.0 / size);
        count += pairs.skip((long) (Math.log(1 - random.nextDouble()) / Math.log1p(-threshold)));
      }
    }
    return new Sample(count, EncodedList.ofEncoded(kept, encoder).bytes());
  }

  private static List<@Nullable Object> chooseBounds(
      List<Weighted> keys, int partitions, KeyOrder order) {
    keys.sort((first, second) -> order.compareAscending(first.key(), second.key()));
    int ranges = Math.min(partitions, keys.size());
    double step = keys.stream().mapToDouble(Weighted::weight).sum() / ranges;
    List<@Nullable Object> bounds = new ArrayList<>();
    double seen = 0;
    for (Weighted key : keys) {
      seen += key.weight();
      boolean due = bounds.size() < ranges - 1 && seen >= step * (bounds.size() + 1);
      if (due
          && (bounds.isEmpty()
              || order.compareAscending(key.key(), bounds.get(bounds.size() - 1)) > 0)) {
        bounds.add(key.key());
      }
    }
    return bounds;
  }
}
