package dev.spindle.core.scheduler.pool;

import java.util.Comparator;

/** A group of jobs with a claim on task slots. Not thread-safe. */
public final class Pool {
  /** Pools below their minimum share come first, and then those furthest below their weight. */
  public static final Comparator<Pool> NEEDIEST_FIRST =
      Comparator.comparing(Pool::hasMinShare)
          .thenComparingDouble(Pool::usedShare)
          .thenComparing(pool -> pool.name);

  static final int DEFAULT_WEIGHT = 1;
  static final int DEFAULT_MIN_SHARE = 0;

  private final String name;
  private final boolean fair;
  private final int weight;
  private final int minShare;
  private int tasks;

  Pool(String name, boolean fair, int weight, int minShare) {
    this.name = name;
    this.fair = fair;
    this.weight = weight;
    this.minShare = minShare;
  }

  /** Whether its own stages share its slots evenly, as against first come, first served. */
  public boolean isFair() {
    return fair;
  }

  public void taskLaunched() {
    tasks++;
  }

  public void taskEnded() {
    tasks--;
  }

  private boolean hasMinShare() {
    return tasks >= minShare;
  }

  private double usedShare() {
    return (double) tasks / (hasMinShare() ? weight : minShare);
  }
}
