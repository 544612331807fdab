package dev.spindle.core.event.status;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Entries by id: all that are active, and a bounded number of the latest others. */
final class History<T> {
  private final Map<Long, T> active = new HashMap<>();
  private final Map<Long, T> inactive = new LinkedHashMap<>();
  private final int limit;

  History(int limit) {
    this.limit = limit;
  }

  void activate(long id, T entry) {
    inactive.remove(id);
    active.put(id, entry);
  }

  /** Returns the entry that was forgotten to make room, if any. */
  @Nullable T retire(long id) {
    T entry = active.remove(id);
    if (entry != null) {
      inactive.put(id, entry);
    }
    return inactive.size() > limit ? inactive.remove(inactive.keySet().iterator().next()) : null;
  }

  @Nullable T find(long id) {
    T entry = active.get(id);
    return entry != null ? entry : inactive.get(id);
  }

  /** By id. */
  List<T> active() {
    return List.copyOf(new TreeMap<>(active).values());
  }

  /** By id. */
  List<T> all() {
    Map<Long, T> all = new TreeMap<>(inactive);
    all.putAll(active);
    return List.copyOf(all.values());
  }
}
