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
import java.util.stream.Stream;

/** Applies a SELECT's clauses to the rows of its FROM, in SQL's order. */
final class Selection {
  private final Queries queries;
  private final Environment environment;
  private final Clauses clauses;
  private final Subqueries rows;

  /** The selected items, and after them those that only the order or QUALIFY needs. */
  private final List<Node> items = new ArrayList<>();

  private List<Node> having;

  private Selection(Queries queries, Relation from, Clauses clauses) {
    this.queries = queries;
    this.environment = from.environment();
    this.clauses = clauses;
    this.rows = new Subqueries(queries, from);
    this.having = clauses.having();
    clauses.items().forEach(item -> items.addAll(Stars.expand(item, from)));
  }

  static Relation apply(Queries queries, Relation from, Clauses clauses) {
    return new Selection(queries, from, clauses).plan();
  }

  private Relation plan() {
    rows.filter(clauses.where());
    int selected = items.size();
    List<Node.Order> order = order(selected);
    List<Node> sortKeys =
        order.stream().map(key -> (Node) key.map(child -> sortKey(child, selected))).toList();
    List<Node> qualify =
        clauses.qualify().stream().map(condition -> qualifying(condition, selected)).toList();
    Subqueries grouped = clauses.aggregates(environment) ? aggregate(selected) : rows;
    items.replaceAll(item -> named(item, grouped.plan(item)));
    Relation all = Projections.select(grouped.relation(), items);
    int added = all.width() - items.size();
    if (added > 0 && order.stream().anyMatch(key -> Markers.is(Markers.ORDINAL, key.child()))) {
      throw Expressions.unsupported("ORDER BY a position beside a generator of several columns");
    }
    int width = selected + added;
    if (!qualify.isEmpty()) {
      all =
          Projections.select(
              RowOperations.filter(all, Nodes.all(moved(qualify, added))),
              Nodes.positions(0, clauses.distinct() ? width : all.width()));
    }
    Relation sorted =
        RowOperations.sort(
            clauses.distinct() ? Aggregations.distinct(all) : all, moved(sortKeys, added));
    Relation result =
        width == all.width() ? sorted : Projections.select(sorted, Nodes.positions(0, width));
    return Relation.of(environment, result.plan(), result.attributes());
  }

  private List<Node.Order> order(int selected) {
    return clauses.order().stream()
        .map(Node.Order::of)
        .flatMap(
            key ->
                isAll(key.child())
                    ? IntStream.rangeClosed(1, selected)
                        .mapToObj(
                            place ->
                                key.map(all -> Node.call(Markers.ORDINAL, Node.literal(place))))
                    : Stream.of(key))
        .filter(key -> !(key.child() instanceof Node.Constant))
        .toList();
  }

  private boolean isAll(Node key) {
    if (key.equals(Markers.ALL) && isColumn(new Node.Name(List.of("all")))) {
      throw new AnalysisFailure(
          "BY ALL could mean the column `all`. Put it in backticks, or rename it.");
    }
    return key.equals(Markers.ALL);
  }

  /** A generator can be one item and several columns, which moves those after it. */
  private List<Node> moved(List<Node> nodes, int added) {
    int generator =
        IntStream.range(0, items.size())
            .filter(
                index ->
                    Nodes.withoutAlias(items.get(index)) instanceof Node.Invocation call
                        && Generators.isGenerator(call.name()))
            .findFirst()
            .orElse(0);
    return nodes.stream()
        .map(
            node ->
                Nodes.replace(
                    node,
                    part ->
                        part instanceof Node.Position at && at.index() > generator
                            ? new Node.Position(at.index() + added)
                            : null))
        .toList();
  }

  /**
   * Returns the condition over the selected columns, to which it may add some. An alias hides a
   * column of the FROM.
   */
  private Node qualifying(Node condition, int selected) {
    return Nodes.replace(
        condition,
        part -> {
          List<Integer> named =
              part instanceof Node.Name name ? itemsNamed(name, selected, false) : List.of();
          if (!named.isEmpty()) {
            return new Node.Position(named.get(0));
          } else if (part instanceof Node.Name
              || part instanceof Node.Over
              || part instanceof Node.Subquery
              || Nodes.isAggregate(part, environment)) {
            Node replaced = withAliasesReplaced(part, selected, name -> true);
            if (!replaced.equals(withAliasesReplaced(part, selected, name -> !isColumn(name)))) {
              throw new AnalysisFailure(
                  "A name in QUALIFY's "
                      + NodeText.of(part)
                      + " is both an alias and a column. Rename the alias.");
            }
            items.add(replaced.as("(qualify)"));
            return new Node.Position(items.size() - 1);
          }
          return null;
        });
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
        && call.name().equals(Markers.ORDINAL)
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
        clauses.keys().stream().anyMatch(this::isAll)
            ? items.subList(0, selected).stream()
                .map(Nodes::withoutAlias)
                .filter(item -> Nodes.aggregates(item, environment).isEmpty())
                .toList()
            : clauses.keys().stream()
                .map(
                    key ->
                        ordinal(key, selected).stream()
                            .mapToObj(index -> Nodes.withoutAlias(items.get(index)))
                            .findAny()
                            .orElseGet(
                                () -> withAliasesReplaced(key, selected, name -> !isColumn(name))))
                .toList();
    Groups groups = new Groups(rows, keys, clauses.sets());
    having =
        having.stream()
            .map(
                condition ->
                    groups.rewrite(
                        withAliasesReplaced(condition, selected, name -> !groups.isKey(name))))
            .toList();
    items.replaceAll(groups::rewrite);
    Subqueries grouped = new Subqueries(queries, groups.plan());
    grouped.filter(having);
    return grouped;
  }

  private boolean isColumn(Node.Name name) {
    return Nodes.isKnown(name, rows.relation());
  }
}
