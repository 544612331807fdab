package dev.spindle.sql.session;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.parser.Catalog;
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

  private final Map<String, Relation> own =
      new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Relation> shared;

  Views() {
    this(new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER));
  }

  private Views(Map<String, Relation> shared) {
    this.shared = shared;
  }

  Views forNewSession() {
    return new Views(shared);
  }

  public void create(String name, Relation relation, boolean global, boolean replace) {
    Map<String, Relation> views = global ? shared : own;
    if (replace) {
      views.put(name, relation);
    } else if (views.putIfAbsent(name, relation) != null) {
      throw new AnalysisFailure(
          "There is already a view `" + name + "`. Replace it, or drop it first.");
    }
  }

  public Optional<Relation> drop(String name, boolean global) {
    return Optional.ofNullable((global ? shared : own).remove(name));
  }

  public Optional<Relation> find(List<String> name) {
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
