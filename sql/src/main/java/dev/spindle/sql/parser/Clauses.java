package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Environment;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * What a SELECT does with the rows of its FROM. A position in GROUP BY or ORDER BY is a call of
 * {@link Markers#ORDINAL}.
 *
 * @param where conditions that must all hold, as must those of {@code having} and {@code qualify}
 * @param sets positions in {@code keys}, or null to group by all of them once
 */
record Clauses(
    List<Node> where,
    List<Node> keys,
    @Nullable List<Set<Integer>> sets,
    List<Node> having,
    List<Node> items,
    List<Node> qualify,
    boolean distinct,
    List<Node> order) {
  private static final int MAX_SETS = 4096;

  static Clauses of(SqlSelect select, List<SqlNode> order, Parsed parsed, Relation from) {
    Expressions expressions = new Expressions(parsed, select.getWindowList(), from);
    List<SqlNode> grouping =
        new ArrayList<>(Objects.requireNonNullElse(select.getGroup(), SqlNodeList.EMPTY));
    if (grouping.stream().anyMatch(part -> part instanceof SqlNodeList list && list.isEmpty())) {
      throw Expressions.unsupported("GROUP BY ()");
    }
    Slot last = grouping.isEmpty() ? null : parsed.slot(grouping.get(grouping.size() - 1));
    List<List<SqlNode>> sets =
        last instanceof Slot.Sets with
            ? combinations(grouping.subList(0, grouping.size() - 1), with.cube())
            : product(grouping);
    Function<SqlNode, Node> key = node -> keyOf(node, expressions, parsed);
    List<Node> keys = sets.stream().flatMap(List::stream).map(key).distinct().toList();
    boolean plain = !(last instanceof Slot.Sets) && grouping.stream().noneMatch(Clauses::makesSets);
    return new Clauses(
        conjuncts(select.getWhere(), expressions),
        keys,
        plain
            ? null
            : sets.stream()
                .map(set -> set.stream().map(key).map(keys::indexOf).collect(Collectors.toSet()))
                .toList(),
        conjuncts(select.getHaving(), expressions),
        expressions.all(select.getSelectList()),
        conjuncts(select.getQualify(), expressions),
        select.isDistinct(),
        order.stream().map(key).toList());
  }

  /** Only orders the rows. */
  static Clauses ordering(List<SqlNode> order, Parsed parsed, Relation rows) {
    Expressions expressions = new Expressions(parsed, List.of(), rows);
    return new Clauses(
        List.of(),
        List.of(),
        null,
        List.of(),
        List.of(new Node.Star(List.of())),
        List.of(),
        false,
        order.stream().map(node -> keyOf(node, expressions, parsed)).toList());
  }

  static List<Node> conjuncts(@Nullable SqlNode condition, Expressions expressions) {
    return condition == null ? List.of() : Nodes.conjuncts(expressions.of(condition));
  }

  /** Whether the rows are grouped, be it into one group. */
  boolean aggregates(Environment environment) {
    return !keys.isEmpty()
        || sets != null
        || !having.isEmpty()
        || items.stream().anyMatch(item -> !Nodes.aggregates(item, environment).isEmpty());
  }

  Clauses withItems(List<Node> newItems, List<Node> newKeys) {
    return new Clauses(where, newKeys, sets, having, newItems, qualify, distinct, order);
  }

  /** Only digits are a position: a parameter stays a value. */
  private static Node keyOf(SqlNode node, Expressions expressions, Parsed parsed) {
    SqlNode bare = node;
    while (bare.isA(Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
      bare = ((SqlCall) bare).operand(0);
    }
    Node key = expressions.of(node);
    if (parsed.slot(bare) instanceof Slot.Digits digits && digits.text().matches("\\d{1,9}")) {
      return key instanceof Node.Order order
          ? order.map(child -> Node.call(Markers.ORDINAL, child))
          : Node.call(Markers.ORDINAL, key);
    }
    return key;
  }

  private static boolean makesSets(SqlNode node) {
    return node instanceof SqlNodeList
        || node.isA(Set.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS));
  }

  /** Each way to take one set from each of the parts. */
  private static List<List<SqlNode>> product(List<SqlNode> parts) {
    List<List<SqlNode>> sets = List.of(List.of());
    for (SqlNode part : parts) {
      List<List<SqlNode>> own = makesSets(part) ? setsOf(part) : List.of(List.of(part));
      if (sets.size() * own.size() > MAX_SETS) {
        throw new AnalysisFailure("A query can have at most " + MAX_SETS + " grouping sets.");
      }
      sets =
          sets.stream()
              .flatMap(
                  first ->
                      own.stream()
                          .map(second -> Stream.concat(first.stream(), second.stream()).toList()))
              .toList();
    }
    return sets;
  }

  private static List<List<SqlNode>> setsOf(SqlNode node) {
    return switch (node.getKind()) {
      case ROLLUP, CUBE ->
          combinations(((SqlCall) node).getOperandList(), node.getKind() == SqlKind.CUBE);
      case GROUPING_SETS ->
          ((SqlCall) node).getOperandList().stream().flatMap(set -> setsOf(set).stream()).toList();
      default -> List.of(members(node));
    };
  }

  private static List<List<SqlNode>> combinations(List<SqlNode> parts, boolean cube) {
    return (cube ? Aggregations.cube(parts.size()) : Aggregations.rollup(parts.size()))
        .stream()
            .map(
                set ->
                    set.stream()
                        .sorted()
                        .flatMap(part -> members(parts.get(part)).stream())
                        .toList())
            .sorted(Comparator.comparing(set -> -set.size()))
            .toList();
  }

  private static List<SqlNode> members(SqlNode set) {
    return set instanceof SqlNodeList list
        ? list
        : set.getKind() == SqlKind.ROW ? ((SqlCall) set).getOperandList() : List.of(set);
  }
}
