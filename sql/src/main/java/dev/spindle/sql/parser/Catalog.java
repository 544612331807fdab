package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Environment;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.engine.Engine;
import dev.spindle.sql.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What statements need of a session. */
public interface Catalog extends Environment {
  /** Qualifies the views that all sessions share. */
  String GLOBAL = "global_temp";

  Engine engine();

  /** The view of this name, with its columns qualified by it. */
  Relation table(List<String> name);

  /** A view, or the files that a format and a path name. */
  default Relation viewOrFiles(List<String> name) {
    return namesFiles(name) ? read(name.get(0), List.of(name.get(1)), null, Map.of()) : table(name);
  }

  static boolean namesFiles(List<String> name) {
    return name.size() == 2
        && Stream.of("csv", "json", "parquet", "text").anyMatch(name.get(0)::equalsIgnoreCase);
  }

  /** The schema is null where it is to be inferred. */
  Relation read(
      String format, List<String> paths, @Nullable List<Field> schema, Map<String, String> options);

  Optional<View> findView(List<String> name);

  void createView(String name, View view, boolean global, boolean replace);

  /** Returns whether there was one. */
  boolean dropView(String name, boolean global);

  List<String> viewNames();

  void set(String key, String value);

  Optional<String> setting(String key);
}
