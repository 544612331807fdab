package dev.spindle.sql.function.value;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a mistyped name may have meant. */
public final class Names {
  private Names() {}

  /** The known name that takes the fewest edits, whatever the case of its letters. */
  public static Optional<String> nearest(String wrong, Collection<String> known) {
    String lower = wrong.toLowerCase(Locale.ROOT);
    return known.stream()
        .min(Comparator.comparingInt(name -> distance(lower, name.toLowerCase(Locale.ROOT))));
  }

  /** A sentence to append to a message, or nothing if no name is known. */
  public static String suggestion(String wrong, Collection<String> known) {
    return nearest(wrong, known).map(name -> " Did you mean `" + name + "`?").orElse("");
  }

  /** The fewest characters to insert, delete or replace that turn one text into the other. */
  public static int distance(String first, String second) {
    int[] right = second.codePoints().toArray();
    int[] costs = IntStream.rangeClosed(0, right.length).toArray();
    for (int left : first.codePoints().toArray()) {
      int diagonal = costs[0]++;
      for (int i = 1; i <= right.length; i++) {
        int replaced = diagonal + (left == right[i - 1] ? 0 : 1);
        diagonal = costs[i];
        costs[i] = Math.min(replaced, Math.min(costs[i], costs[i - 1]) + 1);
      }
    }
    return costs[right.length];
  }
}
