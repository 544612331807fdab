package dev.spindle.api.sample;

import java.util.Random;
import java.util.function.IntSupplier;
import org.apache.commons.math3.distribution.PoissonDistribution;

/** Streams of numbers that say how often each record in turn is picked. */
final class Draws {
  /**
   * Up to this fraction it is cheaper to draw the gaps between picks than to draw for each record.
   */
  private static final double SPARSE = 0.4;

  /** Keeps a logarithm finite. */
  private static final double LEAST_DRAW = 5e-11;

  private Draws() {}

  static IntSupplier of(boolean withReplacement, double fraction, long seed) {
    if (fraction <= 0) {
      return () -> 0;
    }
    Random random = new XorShift(seed);
    if (withReplacement) {
      return fraction > SPARSE
          ? poisson(fraction, seed)
          : new Gaps(random, -fraction, () -> positivePoisson(fraction, random));
    }
    return fraction > SPARSE
        ? () -> random.nextDouble() <= fraction ? 1 : 0
        : new Gaps(random, Math.log1p(-fraction), () -> 1);
  }

  static IntSupplier poisson(double mean, long seed) {
    if (mean <= 0) {
      return () -> 0;
    }
    PoissonDistribution distribution = new PoissonDistribution(mean);
    distribution.reseedRandomGenerator(seed);
    return distribution::sample;
  }

  /** Knuth's product method, given that the result is not zero. */
  private static int positivePoisson(double mean, Random random) {
    double chanceOfZero = Math.exp(-mean);
    double product = chanceOfZero + (1 - chanceOfZero) * random.nextDouble();
    int count = 0;
    do {
      count++;
      product *= random.nextDouble();
    } while (product > chanceOfZero);
    return count;
  }

  /** Skips a geometric number of records between picks. */
  private static final class Gaps implements IntSupplier {
    private final Random random;
    private final double logChanceOfSkip;
    private final IntSupplier timesPicked;
    private long toSkip;

    Gaps(Random random, double logChanceOfSkip, IntSupplier timesPicked) {
      this.random = random;
      this.logChanceOfSkip = logChanceOfSkip;
      this.timesPicked = timesPicked;
      toSkip = drawGap();
    }

    @Override
    public int getAsInt() {
      if (toSkip-- > 0) {
        return 0;
      }
      int times = timesPicked.getAsInt();
      toSkip = drawGap();
      return times;
    }

    private long drawGap() {
      return (long) (Math.log(Math.max(random.nextDouble(), LEAST_DRAW)) / logChanceOfSkip);
    }
  }
}
