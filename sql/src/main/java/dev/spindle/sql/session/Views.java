package dev.spindle.sql.session;

import dev.spindle.sql.parser.Catalog;
import dev.spindle.sql.parser.View;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/**
 * Temporary views: a session's own, and under {@code global_temp} those that all share.
 * Thread-safe.
 */
public final class Views {
  private static final String GLOBAL = Catalog.GLOBAL;

  private final Map<String, View> own = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, View> shared;

  Views() {
    this(new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER));
  }

  private Views(Map<String, View> shared) {
    this.shared = shared;
  }

  Views forNewSession() {
    return new Views(shared);
  }

  public void create(String name, View view, boolean global, boolean replace) {
    Map<String, View> views = global ? shared : own;
    if (replace) {
      views.put(name, view);
    } else if (views.putIfAbsent(name, view) != null) {
      throw new AnalysisFailure(
          "There is already a view `" + name + "`. Replace it, or drop it first.");
    }
  }

  public Optional<View> drop(String name, boolean global) {
    return Optional.ofNullable((global ? shared : own).remove(name));
  }

  public Optional<View> find(List<String> name) {
    return Optional.ofNullable(
        name.size() == 1
            ? own.get(name.get(0))
            : name.size() == 2 && name.get(0).equalsIgnoreCase(GLOBAL)
                ? shared.get(name.get(1))
                : null);
  }

  public List<String> names() {
    return Stream.concat(
            own.keySet().stream(), shared.keySet().stream().map(name -> GLOBAL + "." + name))
        .toList();
  }
}
