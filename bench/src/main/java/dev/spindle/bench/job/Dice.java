package dev.spindle.bench.job;

import java.util.SplittableRandom;

/** The random choices for one record, which depend on its number alone. */
public final class Dice {
  private final SplittableRandom random;
  private final long number;

  public Dice(long seed, long number) {
    this.random = new SplittableRandom(new SplittableRandom((seed << 40) + number).nextLong());
    this.number = number;
  }

  public long number() {
    return number;
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  /** Draws n about 1/n as often as the most frequent. */
  public int skewed(int bound) {
    return (int) Math.pow(bound, random.nextDouble()) - 1;
  }

  public String letters(int length) {
    return letters(length, 'a');
  }

  /** From the 26 characters that begin with this one. */
  public String letters(int length, char first) {
    char[] letters = new char[length];
    for (int i = 0; i < length; i++) {
      letters[i] = (char) (first + random.nextInt(26));
    }
    return new String(letters);
  }
}
