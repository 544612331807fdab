package dev.spindle.sql.analysis;

import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.table.StoredTable;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the columns that names lead to. */
final class Scope {
  /** A column, as the name spelt it, and the nested fields that the name goes on to. */
  record Match(int index, String spelling, List<String> fields) {}

  private final Relation input;
  private final boolean seesDropped;

  Scope(Relation input, boolean seesDropped) {
    this.input = input;
    this.seesDropped = seesDropped;
  }

  /** Prefers the longest qualifier, and the columns that were dropped last. */
  Optional<Match> find(List<String> parts) {
    for (int length = parts.size() - 1; length >= 0; length--) {
      List<String> qualifier = parts.subList(0, length);
      String name = parts.get(length);
      List<Attribute> found =
          candidates(length > 0, column -> column.isNamed(name) && column.isQualifiedBy(qualifier));
      if (found.size() > 1) {
        throw new AnalysisFailure(
            "The name `%s` could mean any of the columns %s. Qualify it, as in df.col(\"%s\") or alias.%s, or rename one."
                .formatted(
                    String.join(".", parts),
                    found.stream().map(Attribute::qualifiedName).toList(),
                    name,
                    name));
      } else if (found.size() == 1) {
        return Optional.of(
            new Match(indexOf(found.get(0)), name, parts.subList(length + 1, parts.size())));
      }
    }
    return Optional.empty();
  }

  int find(Node.Pinned pinned) {
    Predicate<Attribute> sameId = column -> column.id() == pinned.attribute();
    List<Attribute> found =
        candidates(true, sameId.and(column -> column.belongsTo(pinned.relation()).orElse(false)));
    if (found.isEmpty()) {
      found = candidates(true, sameId.and(column -> column.belongsTo(pinned.relation()).isEmpty()));
    }
    if (found.isEmpty()) {
      throw new UnknownColumn(
          "The column `%s` belongs to another Dataset, or has been dropped or replaced since it was taken. Name it with col(\"%s\"). The columns here are %s."
              .formatted(pinned.name(), pinned.name(), String.join(", ", input.names())));
    } else if (found.size() > 1) {
      throw new AnalysisFailure(
          "The column `%s` is on both sides of a self-join. Name the sides, as in df.as(\"a\").join(df.as(\"b\"), ...), and write col(\"a.%s\")."
              .formatted(pinned.name(), pinned.name()));
    }
    return indexOf(found.get(0));
  }

  /** The positions of the columns with this qualifier, after the keys that a join hid. */
  List<Integer> all(List<String> qualifier) {
    List<Integer> found = new ArrayList<>();
    List<Attribute> visible = input.visible();
    for (Attribute key : input.joinKeys()) {
      if (!qualifier.isEmpty()
          && key.isQualifiedBy(qualifier)
          && visible.stream().noneMatch(key::isSameColumn)) {
        found.add(indexOf(key));
      }
    }
    IntStream.range(0, visible.size())
        .filter(index -> visible.get(index).isQualifiedBy(qualifier))
        .forEach(found::add);
    return found;
  }

  /** Replaces a name or a star by references that keep to this input's columns. */
  Node pin(Node reference) {
    if (reference instanceof Node.Star star && star.target().isEmpty()) {
      return new Node.Several(IntStream.range(0, input.width()).mapToObj(input::pin).toList());
    } else if (reference instanceof Node.Name name) {
      Match match = find(name.parts()).orElseThrow(() -> unknown(name.parts()));
      Node node =
          new Node.Pinned(input.attributes().get(match.index()).id(), input.id(), match.spelling());
      for (String field : match.fields()) {
        node = new Node.Extract(node, Node.literal(field));
      }
      return match.fields().isEmpty() ? node : node.as(name.parts().get(name.parts().size() - 1));
    }
    return reference;
  }

  UnknownColumn unknown(List<String> parts) {
    return UnknownColumn.of(String.join(".", parts), input.names());
  }

  private List<Attribute> candidates(boolean withJoinKeys, Predicate<Attribute> test) {
    List<Attribute> matching =
        Stream.concat(
                input.attributes().stream().filter(column -> seesDropped || column.isVisible()),
                withJoinKeys ? input.joinKeys().stream() : Stream.empty())
            .filter(test)
            .toList();
    int nearest = matching.stream().mapToInt(Attribute::depth).min().orElse(0);
    List<Attribute> found = new ArrayList<>();
    for (Attribute column : matching) {
      if (column.depth() == nearest && found.stream().noneMatch(column::isSameColumn)) {
        found.add(column);
      }
    }
    return found;
  }

  private int indexOf(Attribute column) {
    for (int index = 0; index < input.width(); index++) {
      if (input.attributes().get(index).isSameColumn(column)) {
        return index;
      }
    }
    throw UnknownColumn.of(column.qualifiedName(), input.names());
  }

  /** The position of the column that has the name of each row's file. */
  int fileName() {
    int[] found =
        IntStream.range(0, input.width())
            .filter(index -> input.attributes().get(index).isNamed(StoredTable.FILE_NAME))
            .toArray();
    if (found.length != 1) {
      throw new UnknownColumn(
          "input_file_name() needs rows that come straight from one read of files. Add it as a column right after reading, before any join, union, aggregation, alias or view.");
    }
    return found[0];
  }
}
