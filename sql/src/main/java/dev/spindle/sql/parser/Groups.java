package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys and the aggregates of a SELECT, which its other expressions then read as columns. */
final class Groups {
  private final Subqueries rows;
  private final List<Node> keys;
  private final @Nullable List<Set<Integer>> sets;

  /** For each key its meaning, or the key itself where that cannot be known yet. */
  private final List<Object> meanings;

  /** The keys, and then the aggregates. */
  private final List<Node> columns;

  Groups(Subqueries rows, List<Node> keys, @Nullable List<Set<Integer>> sets) {
    this.sets = sets;
    this.rows = rows;
    this.keys = keys;
    this.meanings = keys.stream().map(this::meaning).toList();
    this.columns = new ArrayList<>(keys);
  }

  boolean isKey(Node node) {
    return keys.contains(node) || meanings.contains(meaning(node));
  }

  /** The same expression over the groups. */
  Node rewrite(Node node) {
    return Nodes.replace(
        node,
        part -> {
          if (Nodes.isAggregate(part, rows.relation().environment())) {
            if (!columns.contains(part)) {
              columns.add(part);
            }
            return new Node.Position(columns.indexOf(part));
          } else if (part instanceof Node.Constant) {
            // Even a constant key is null in the sets that leave it out.
            return sets != null && keys.contains(part)
                ? new Node.Position(keys.indexOf(part))
                : null;
          } else if (part instanceof Node.Alias || part instanceof Node.Order) {
            return null;
          } else if (isKey(part)) {
            return new Node.Position(
                keys.contains(part) ? keys.indexOf(part) : meanings.indexOf(meaning(part)));
          } else if (part instanceof Node.Position
              || (part instanceof Node.Name name && Nodes.isKnown(name, rows.relation()))) {
            return ungrouped(part);
          }
          return null;
        });
  }

  Relation plan() {
    List<Node> planned = columns.stream().map(rows::plan).toList();
    Relation groups =
        Aggregations.aggregate(rows.relation(), planned.subList(0, keys.size()), sets, planned);
    return Relation.of(groups.environment(), groups.plan(), groups.attributes());
  }

  /** It may still be a field of a key. If not, the aggregation says what is wrong. */
  private Node ungrouped(Node column) {
    columns.add(column);
    return new Node.Position(columns.size() - 1);
  }

  /** Lets {@code t.a + 1} be the key {@code a + 1}. */
  private Object meaning(Node node) {
    try {
      return rows.relation().resolve(node, "GROUP BY");
    } catch (AnalysisFailure e) {
      return node;
    }
  }
}
