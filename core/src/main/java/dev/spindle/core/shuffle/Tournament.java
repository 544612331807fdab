package dev.spindle.core.shuffle;

import dev.spindle.core.partition.KeyOrder;
import org.jspecify.annotations.Nullable;

/**
 * Says which of several sorted runs has the next key, with one comparison for each level of a tree
 * of losers. Among equal keys the earlier run wins.
 */
final class Tournament {
  /** Stands for the key of a run that has no more. */
  static final Object ENDED = new Object();

  private final KeyOrder order;
  private final @Nullable Object[] keys;

  /** Node {@code n} has the children {@code 2n} and {@code 2n + 1}. The runs are the leaves. */
  private final int[] losers;

  private int winner;

  /** Keeps the array, which holds the first key of each of at least one run. */
  Tournament(@Nullable Object[] firstKeys, KeyOrder order) {
    this.order = order;
    this.keys = firstKeys;
    this.losers = new int[keys.length];
    this.winner = play(1);
  }

  boolean isOver() {
    return keys[winner] == ENDED;
  }

  int winner() {
    return winner;
  }

  /** Takes the next key of the winner's run, and finds the new winner. */
  void advance(@Nullable Object nextKey) {
    int best = winner;
    keys[best] = nextKey;
    for (int node = (keys.length + best) / 2; node > 0; node /= 2) {
      best = match(node, best, losers[node]);
    }
    winner = best;
  }

  private int play(int node) {
    return node >= keys.length
        ? node - keys.length
        : match(node, play(2 * node), play(2 * node + 1));
  }

  /** Leaves the loser at the node, and returns the winner. */
  private int match(int node, int first, int second) {
    int earlier = Math.min(first, second);
    int later = Math.max(first, second);
    boolean laterWins =
        keys[later] != ENDED
            && (keys[earlier] == ENDED || order.compare(keys[earlier], keys[later]) > 0);
    losers[node] = laterWins ? earlier : later;
    return laterWins ? later : earlier;
  }
}
