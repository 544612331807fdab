package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.time.TimeWindows;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations that turn groups of rows into one row each. */
public final class Aggregations {
  private static final int MAX_CUBE_KEYS = 12;

  private Aggregations() {}

  /**
   * Gives the items alone, so they must list any keys that are wanted.
   *
   * @param sets positions in {@code keys}, or null to group by all of them once
   */
  public static Relation aggregate(
      Relation input, List<Node> keys, @Nullable List<Set<Integer>> sets, List<Node> items) {
    List<Node> keyNodes = input.environment().parsed(keys);
    List<Node> itemNodes = input.environment().parsed(items);
    Node window = keyNodes.stream().flatMap(Aggregations::timeWindows).findFirst().orElse(null);
    if (window != null) {
      Node column = new Node.Position(input.width()).as(TimeWindows.NAME);
      return aggregate(
          Projections.select(input, List.of(new Node.Star(List.of()), window)),
          keyNodes.stream().map(key -> replaced(key, window, column)).toList(),
          sets,
          itemNodes.stream().map(item -> replaced(item, window, column)).toList());
    }
    return input
        .attempt(
            rows ->
                grouped(
                    sets == null ? rows : withNullableKeys(rows, keyNodes),
                    keyNodes,
                    sets,
                    itemNodes))
        .regrouping(
            more ->
                aggregate(
                    input,
                    keyNodes,
                    sets,
                    Stream.concat(itemNodes.stream(), more.stream()).toList()));
  }

  private static Stream<Node> timeWindows(Node node) {
    return Resolver.isTimeWindow(node)
        ? Stream.of(node)
        : node.children().stream().flatMap(Aggregations::timeWindows);
  }

  private static Node replaced(Node node, Node window, Node column) {
    return node.equals(window) ? column : node.map(child -> replaced(child, window, column));
  }

  public static List<Set<Integer>> rollup(int keys) {
    return IntStream.rangeClosed(0, keys)
        .mapToObj(absent -> IntStream.range(0, keys - absent).boxed().collect(Collectors.toSet()))
        .toList();
  }

  public static List<Set<Integer>> cube(int keys) {
    if (keys > MAX_CUBE_KEYS) {
      throw new AnalysisFailure("A cube can have at most " + MAX_CUBE_KEYS + " keys.");
    }
    return IntStream.range(0, 1 << keys)
        .mapToObj(
            absent ->
                IntStream.range(0, keys)
                    .filter(key -> (absent >> key & 1) == 0)
                    .boxed()
                    .collect(Collectors.toSet()))
        .toList();
  }

  public static Relation distinct(Relation input) {
    input.columns().forEach(column -> Checks.comparable(column, "find duplicates of"));
    return input.withPlan(Plans.distinct(input.plan()));
  }

  /** Keeps one whole row for each combination of values in the named columns. */
  public static Relation dropDuplicates(Relation input, List<String> names) {
    for (String name : names) {
      if (input.attributes().stream().noneMatch(column -> column.isNamed(name))) {
        throw UnknownColumn.of(name, input.names());
      }
    }
    return input.through(rows -> firstOfEach(rows, names));
  }

  private static Relation firstOfEach(Relation input, List<String> names) {
    List<Node> keys = new ArrayList<>();
    List<Node> items = new ArrayList<>();
    for (int index = 0; index < input.width(); index++) {
      Node column = new Node.Position(index);
      Attribute attribute = input.attributes().get(index);
      boolean isKey = attribute.isVisible() && names.stream().anyMatch(attribute::isNamed);
      if (isKey) {
        Checks.comparable(input.column(index), "find duplicates of");
        keys.add(column);
      }
      items.add(isKey ? column : Node.call("first", column));
    }
    return input.withPlan(
        keys.isEmpty()
            ? Plans.limit(input.plan(), 0, 1)
            : grouped(input, keys, null, items).plan());
  }

  /** Gives the keys, and then each aggregate for each of the pivot's values. */
  public static Relation pivot(
      Relation input, List<Node> keys, Node pivot, List<Literal> values, List<Node> given) {
    List<Node> aggregates = input.environment().parsed(given);
    Relation perValue =
        aggregate(
            input,
            Seqs.of(pivot, keys),
            null,
            Stream.of(keys, List.of(pivot), aggregates).flatMap(List::stream).toList());
    int pivotIndex = perValue.width() - aggregates.size() - 1;
    List<Attribute> results = perValue.attributes().subList(pivotIndex + 1, perValue.width());
    // As in Spark, a cell without rows is null if all results are numbers or booleans, and else the
    // aggregate of no rows.
    boolean fromGroups =
        results.stream()
            .allMatch(result -> result.type().isNumeric() || result.type().kind() == Kind.BOOLEAN);
    List<Node> groupBy =
        fromGroups
            ? IntStream.range(0, pivotIndex).<Node>mapToObj(Node.Position::new).toList()
            : keys;
    List<Node> items = new ArrayList<>(groupBy);
    ZoneId zone = input.environment().zone();
    for (Literal value : values) {
      Node matches =
          Node.call(
              "<=>",
              fromGroups ? new Node.Position(pivotIndex) : pivot,
              new Node.Cast(new Node.Constant(value), perValue.column(pivotIndex).type(), false));
      byte[] text =
          (byte[]) Casts.cast(value, Type.STRING, zone).evaluate(Batch.of(List.of(), 1)).get(0);
      String label = text == null ? "null" : new String(text, StandardCharsets.UTF_8);
      for (int index = 0; index < results.size(); index++) {
        Node cell =
            fromGroups
                ? Node.call("first", new Node.Position(pivotIndex + 1 + index))
                : aggregates.get(index);
        items.add(
            filtered(cell, matches)
                .as(results.size() == 1 ? label : label + "_" + results.get(index).name()));
      }
    }
    return aggregate(fromGroups ? perValue : input, groupBy, null, items);
  }

  private static Node filtered(Node node, Node condition) {
    if (node instanceof Node.Invocation call && Resolver.isAggregate(call)) {
      return new Node.Invocation(
          call.name(), call.arguments(), call.distinct(), both(condition, call.filter()));
    } else if (node instanceof Node.CustomAggregate call) {
      return new Node.CustomAggregate(
          call.name(), call.arguments(), both(condition, call.filter()), call.binder());
    }
    return node.map(child -> filtered(child, condition));
  }

  private static Node both(Node first, @Nullable Node second) {
    return second == null ? first : Node.call("and", first, second);
  }

  private static Relation grouped(
      Relation input, List<Node> keyNodes, @Nullable List<Set<Integer>> sets, List<Node> items) {
    Resolver resolver = new Resolver(input, false);
    List<Expression> keys = resolver.groupBy(resolver.expand(keyNodes), sets != null);
    List<Term> terms = resolver.select(items);
    // A key that is listed twice is one key, which is present if either mention is.
    resolver
        .deferred()
        .aggregate(
            keys,
            sets == null
                ? null
                : sets.stream()
                    .map(
                        set ->
                            IntStream.range(0, keys.size())
                                .filter(
                                    key ->
                                        set.stream().map(keys::get).anyMatch(keys.get(key)::equals))
                                .boxed()
                                .collect(Collectors.toSet()))
                    .toList());
    List<Attribute> columns =
        terms.stream()
            .map(
                term ->
                    term.attribute(
                        term.expression().nullable()
                            || (sets != null && keys.contains(term.expression()))))
            .toList();
    return Projections.project(input, resolver.deferred(), Term.expressions(terms), columns);
  }

  private static Relation withNullableKeys(Relation input, List<Node> keys) {
    Resolver resolver = new Resolver(input, false);
    BitSet used = new BitSet();
    resolver.groupBy(resolver.expand(keys), true).forEach(key -> used.or(key.columns()));
    return input.retyped(
        IntStream.range(0, input.width())
            .mapToObj(
                index ->
                    used.get(index)
                        ? input.attributes().get(index).nullable()
                        : input.attributes().get(index))
            .toList());
  }
}
