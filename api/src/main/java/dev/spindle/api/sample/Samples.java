package dev.spindle.api.sample;

import dev.spindle.api.action.Folds;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;

/** Samples in which every record has the same chance. */
public final class Samples {
  /** How far past 1 a fraction may be rounded. */
  private static final double ROUNDING = 1e-6;

  /** The chance that {@link #take} picks too few without replacement, and must try again. */
  private static final double CHANCE_OF_SHORTFALL = 1e-4;

  private Samples() {}

  public static long newSeed() {
    return ThreadLocalRandom.current().nextLong();
  }

  public static <T> RDD<T> sample(RDD<T> rdd, boolean withReplacement, double fraction, long seed) {
    checkFraction(withReplacement, fraction);
    return rdd.transform(
        (partition, records, task) -> {
          IntSupplier draws = Draws.of(withReplacement, fraction, seedOf(partition, seed));
          return new RepeatCursor<>(records, record -> draws.getAsInt());
        },
        true);
  }

  /**
   * Each part draws the same number for a record, and keeps it if that falls in the part's own
   * interval.
   */
  public static <T> List<RDD<T>> split(RDD<T> rdd, double[] weights, long seed) {
    double total = Arrays.stream(weights).reduce(0, Double::sum);
    if (!Arrays.stream(weights).allMatch(weight -> weight >= 0)
        || total == 0
        || !Double.isFinite(total)) {
      throw new IllegalArgumentException(
          "Weights must be finite, none negative and not all zero, but are "
              + Arrays.toString(weights)
              + ".");
    }
    List<RDD<T>> parts = new ArrayList<>();
    double start = 0;
    for (double weight : weights) {
      double from = start;
      double until = start + weight / total;
      parts.add(
          rdd.transform(
              (partition, records, task) -> {
                Random random = new XorShift(seed + partition);
                return records.filter(
                    record -> {
                      double draw = random.nextDouble();
                      return draw >= from && draw < until;
                    });
              },
              true));
      start = until;
    }
    return parts;
  }

  /** Picks a few more than {@code count} on the executors, and cuts them down on the driver. */
  public static <T> List<T> take(
      Driver driver, RDD<T> rdd, boolean withReplacement, int count, long seed) {
    if (count < 0) {
      throw new IllegalArgumentException(
          "The size of a sample cannot be negative, but is " + count + ".");
    }
    long total = count == 0 ? 0 : Folds.count(driver, rdd);
    if (total == 0) {
      return new ArrayList<>();
    }
    Random random = new Random(seed);
    List<T> picked;
    if (!withReplacement && count >= total) {
      picked = driver.collect(rdd);
    } else {
      double fraction = generousFraction(withReplacement, count, total);
      picked = driver.collect(sample(rdd, withReplacement, fraction, random.nextInt()));
      while (picked.size() < count) {
        if (Folds.count(driver, rdd) != total) {
          throw new SpindleException(
              rdd + " has a different size each time it is computed. Cache it before takeSample.");
        }
        picked = driver.collect(sample(rdd, withReplacement, fraction, random.nextInt()));
      }
    }
    Collections.shuffle(picked, random);
    return new ArrayList<>(picked.subList(0, Math.min(count, picked.size())));
  }

  static void checkFraction(boolean withReplacement, double fraction) {
    if (!Double.isFinite(fraction)
        || fraction < 0
        || (!withReplacement && fraction > 1 + ROUNDING)) {
      String allowed = withReplacement ? "0 or more" : "from 0 to 1 without replacement";
      throw new IllegalArgumentException(
          "A sample's fraction must be " + allowed + ", but is " + fraction + ".");
    }
  }

  private static long seedOf(int partition, long seed) {
    Random seeds = new Random(seed);
    for (int earlier = 0; earlier < partition; earlier++) {
      seeds.nextLong();
    }
    return seeds.nextLong();
  }

  /**
   * A fraction that nearly always yields {@code count} of {@code total}, by tail bounds of the
   * Poisson and binomial laws.
   */
  private static double generousFraction(boolean withReplacement, int count, long total) {
    if (withReplacement) {
      int deviations = count < 6 ? 12 : count < 16 ? 9 : 6;
      return (count + deviations * Math.sqrt(count)) / total;
    }
    double fraction = (double) count / total;
    double margin = -Math.log(CHANCE_OF_SHORTFALL) / total;
    return Math.min(1, fraction + margin + Math.sqrt(margin * margin + 2 * margin * fraction));
  }
}
