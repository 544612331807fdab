package dev.spindle.api.action;

import dev.spindle.api.value.Copier;
import dev.spindle.core.partition.KeyHash;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts of equal records, for when few are distinct. The maps keep the order of first appearance.
 */
public final class Tallies {
  private Tallies() {}

  public static <T> Map<T, Long> of(Cursor<T> records, RunningTask task) throws Exception {
    Copier copier = new Copier(task.codecs());
    KeyHash keys = new KeyHash();
    Map<T, Long> counts = new LinkedHashMap<>();
    for (Iterator<T> iterator = records.asIterator(); iterator.hasNext(); ) {
      T record = iterator.next();
      if (counts.computeIfPresent(record, (key, count) -> count + 1) == null) {
        keys.of(record); // Refuses records that are equal only to themselves.
        counts.put(copier.copy(record), 1L);
      }
    }
    return counts;
  }

  public static <T> Map<T, Long> sum(List<Map<T, Long>> tallies) {
    Map<T, Long> totals = new LinkedHashMap<>();
    tallies.forEach(
        tally -> tally.forEach((record, count) -> totals.merge(record, count, Long::sum)));
    return totals;
  }
}
