package dev.spindle.api.sample;

import java.util.SplittableRandom;

/** Picks exactly so many of a known number of records, all equally likely, as they go by. */
final class Selection {
  private final boolean withReplacement;
  private final long population;
  private final SplittableRandom random;
  private long passed;
  private long unpicked;

  /**
   * With replacement: the picks are drawn in ascending order, and this is the next, as a share of
   * the population.
   */
  private double nextPick;

  Selection(boolean withReplacement, long population, long size, SplittableRandom random) {
    this.withReplacement = withReplacement;
    this.population = population;
    this.unpicked = size;
    this.random = random;
    drawNextPick();
  }

  /** Moves past the next {@code count} records, and returns how many picks fall on them. */
  long pass(long count) {
    long before = unpicked;
    long end = passed + count;
    if (withReplacement) {
      while (unpicked > 0 && (end >= population || nextPick * population < end)) {
        unpicked--;
        drawNextPick();
      }
    } else {
      for (long position = passed; position < end && unpicked > 0; position++) {
        if (random.nextLong(population - position) < unpicked) {
          unpicked--;
        }
      }
    }
    passed = end;
    return before - unpicked;
  }

  private void drawNextPick() {
    nextPick = 1 - (1 - nextPick) * Math.pow(random.nextDouble(), 1.0 / Math.max(unpicked, 1));
  }
}
