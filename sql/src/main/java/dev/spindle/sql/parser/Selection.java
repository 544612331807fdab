package dev.spindle.sql.parser;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Environment;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.function.Generators;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.syntax.NodeText;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Applies a SELECT's clauses to the rows of its FROM, in SQL's order. */
final class Selection {
  private final Queries queries;
  private final Environment environment;
  private final Clauses clauses;
  private final Subqueries rows;

  /** The selected items, and after them those that only the order needs. */
  private final List<Node> items = new ArrayList<>();

  private List<Node> having;

  private Selection(Queries queries, Relation from, Clauses clauses) {
    this.queries = queries;
    this.environment = from.environment();
    this.clauses = clauses;
    this.rows = new Subqueries(queries, from);
    this.having = clauses.having();
    clauses.items().forEach(item -> items.addAll(expandStars(item, from)));
  }

  static Relation apply(Queries queries, Relation from, Clauses clauses) {
    return new Selection(queries, from, clauses).plan();
  }

  private Relation plan() {
    rows.filter(clauses.where());
    int selected = items.size();
    List<Node.Order> order =
        clauses.order().stream()
            .map(Node.Order::of)
            .filter(key -> !(key.child() instanceof Node.Constant))
            .toList();
    List<Node> sortKeys =
        order.stream().map(key -> (Node) key.map(child -> sortKey(child, selected))).toList();
    Subqueries grouped = clauses.aggregates(environment) ? aggregate(selected) : rows;
    items.replaceAll(item -> named(item, grouped.plan(item)));
    Relation all = Projections.select(grouped.relation(), items);
    // A generator can be one item and several columns, which moves those after it.
    int width = all.width() - (items.size() - selected);
    List<Node> moved =
        sortKeys.stream()
            .map(
                key ->
                    Nodes.replace(
                        key,
                        part ->
                            part instanceof Node.Position at && at.index() >= selected
                                ? new Node.Position(at.index() - selected + width)
                                : null))
            .toList();
    Relation sorted =
        RowOperations.sort(clauses.distinct() ? Aggregations.distinct(all) : all, moved);
    Relation result =
        width == all.width() ? sorted : Projections.select(sorted, Nodes.positions(0, width));
    return Relation.of(environment, result.plan(), result.attributes());
  }

  /** Stars are expanded first, since subqueries add columns. */
  private static List<Node> expandStars(Node item, Relation from) {
    if (item instanceof Node.Star star) {
      return star.target().isEmpty() ? Nodes.positions(0, from.width()) : qualified(star, from);
    }
    return List.of(
        Nodes.replace(
            item,
            part ->
                part.equals(new Node.Star(List.of()))
                    ? new Node.Several(Nodes.positions(0, from.width()))
                    : null));
  }

  private static List<Node> qualified(Node.Star star, Relation from) {
    List<String> names = Projections.select(from, List.of(star)).names();
    List<Node> own =
        IntStream.range(0, from.width())
            .filter(index -> from.attributes().get(index).isQualifiedBy(star.target()))
            .<Node>mapToObj(Node.Position::new)
            .toList();
    return own.size() == names.size()
        ? own
        : names.stream()
            .<Node>map(name -> new Node.Name(Nodes.concat(star.target(), List.of(name))))
            .toList();
  }

  private static Node named(Node written, Node planned) {
    return written instanceof Node.Subquery query
        ? planned.as(query.use().name().toLowerCase(Locale.ROOT) + "subquery()")
        : planned;
  }

  /**
   * Returns the key over the selected columns, to which it may add one. A selected name hides a
   * column of the FROM.
   */
  private Node sortKey(Node key, int selected) {
    int position =
        ordinal(key, selected)
            .orElse(
                items.subList(0, selected).stream().map(Nodes::withoutAlias).toList().indexOf(key));
    List<Integer> named =
        key instanceof Node.Name name ? itemsNamed(name, selected, true) : List.of();
    if (named.stream().map(index -> Nodes.withoutAlias(items.get(index))).distinct().count() > 1) {
      throw new AnalysisFailure(
          "ORDER BY "
              + NodeText.of(key)
              + " could mean any of several selected columns. Rename one.");
    } else if (!named.isEmpty()) {
      return key instanceof Node.Name name
              && items.get(named.get(0)) instanceof Node.Alias alias
              && alias.child() instanceof Node.Invocation call
              && Generators.isGenerator(call.name())
          ? name
          : new Node.Position(named.get(0));
    } else if (position >= 0) {
      return new Node.Position(position);
    } else if (clauses.distinct()) {
      List<Node> bare = items.stream().map(Nodes::withoutAlias).toList();
      return Nodes.replace(
          key,
          part ->
              bare.contains(part) && !(part instanceof Node.Name)
                  ? new Node.Position(bare.indexOf(part))
                  : null);
    }
    items.add(withAliasesReplaced(key, selected, name -> true).as("order"));
    return new Node.Position(items.size() - 1);
  }

  private OptionalInt ordinal(Node key, int selected) {
    if (key instanceof Node.Invocation call
        && call.name().equals(Clauses.ORDINAL)
        && call.arguments().get(0) instanceof Node.Constant constant) {
      long position = (Long) requireNonNull(constant.value().value());
      if (position < 1 || position > selected) {
        throw new AnalysisFailure(
            "There is no selected column at position "
                + position
                + ". They are 1 to "
                + selected
                + ".");
      }
      return OptionalInt.of((int) position - 1);
    }
    return OptionalInt.empty();
  }

  private List<Integer> itemsNamed(Node.Name name, int selected, boolean columnsToo) {
    return IntStream.range(0, selected)
        .filter(
            index -> {
              Node item = items.get(index);
              String own =
                  item instanceof Node.Alias alias
                      ? alias.names().get(0)
                      : !columnsToo
                          ? null
                          : item instanceof Node.Name column
                              ? column.parts().get(column.parts().size() - 1)
                              : item instanceof Node.Position at
                                  ? rows.relation().names().get(at.index())
                                  : null;
              return name.parts().size() == 1 && name.parts().get(0).equalsIgnoreCase(own);
            })
        .boxed()
        .toList();
  }

  /** Inside an aggregate, a name is always a column of the FROM. */
  private Node withAliasesReplaced(Node node, int selected, Predicate<Node.Name> mayBeAlias) {
    return Nodes.replace(
        node,
        part -> {
          List<Integer> named =
              part instanceof Node.Name name && mayBeAlias.test(name)
                  ? itemsNamed(name, selected, false)
                  : List.of();
          return Nodes.isAggregate(part, environment)
              ? part
              : named.isEmpty() ? null : Nodes.withoutAlias(items.get(named.get(0)));
        });
  }

  /**
   * Computes the keys and the aggregates, applies HAVING, and rewrites the items over the groups.
   */
  private Subqueries aggregate(int selected) {
    List<Node> keys =
        clauses.keys().stream()
            .map(
                key ->
                    ordinal(key, selected).stream()
                        .mapToObj(index -> Nodes.withoutAlias(items.get(index)))
                        .findAny()
                        .orElseGet(
                            () -> withAliasesReplaced(key, selected, name -> !isColumn(name))))
            .toList();
    Groups groups = new Groups(rows, keys);
    having =
        having.stream()
            .map(
                condition ->
                    groups.rewrite(
                        withAliasesReplaced(condition, selected, name -> !groups.isKey(name))))
            .toList();
    items.replaceAll(groups::rewrite);
    Subqueries grouped = new Subqueries(queries, groups.plan(clauses.sets()));
    grouped.filter(having);
    return grouped;
  }

  private boolean isColumn(Node.Name name) {
    return Nodes.isKnown(name, rows.relation());
  }
}
