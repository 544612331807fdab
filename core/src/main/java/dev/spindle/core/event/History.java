package dev.spindle.core.event;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Entries by id: all that are active, and a bounded number of the latest others. */
final class History<T> {
  private final Map<Integer, T> active = new HashMap<>();
  private final Map<Integer, T> inactive = new LinkedHashMap<>();
  private final int limit;

  History(int limit) {
    this.limit = limit;
  }

  void activate(int id, T entry) {
    inactive.remove(id);
    active.put(id, entry);
  }

  void retire(int id) {
    T entry = active.remove(id);
    if (entry != null) {
      remember(id, entry);
    }
  }

  void remember(int id, T entry) {
    inactive.put(id, entry);
    if (inactive.size() > limit) {
      inactive.remove(inactive.keySet().iterator().next());
    }
  }

  Optional<T> find(int id) {
    T entry = active.get(id);
    return Optional.ofNullable(entry != null ? entry : inactive.get(id));
  }

  List<Integer> activeIds() {
    return active.keySet().stream().sorted().toList();
  }

  Stream<T> all() {
    return Stream.concat(active.values().stream(), inactive.values().stream());
  }
}
