package dev.spindle.sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operations that choose and compute columns. */
public final class Projections {
  private Projections() {}

  /** With an aggregate among the items, this aggregates all rows into one. */
  public static Relation select(Relation input, List<Node> given) {
    List<Node> items = input.environment().parsed(given);
    if (items.stream().anyMatch(Projections::aggregates)) {
      return Aggregations.aggregate(input, List.of(), null, items);
    }
    return input.through(
        rows -> {
          Resolver resolver = new Resolver(rows, false);
          List<Term> terms = resolver.select(items);
          List<Expression> values = new ArrayList<>(Term.expressions(terms));
          List<Attribute> columns =
              new ArrayList<>(
                  terms.stream()
                      .map(term -> term.attribute(term.expression().nullable()))
                      .toList());
          for (int index = 0; rows.isWide() && index < rows.width(); index++) {
            Attribute column = rows.attributes().get(index);
            if (columns.stream().noneMatch(column::isSameColumn)) {
              values.add(rows.column(index));
              columns.add(column.dropped());
            }
          }
          return project(rows, resolver.deferred(), values, columns);
        });
  }

  /** Replaces the columns of these names, and appends the others. */
  public static Relation withColumns(Relation input, Map<String, Node> columns) {
    Map<String, Node> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    columns.forEach(
        (name, value) -> {
          if (byName.put(
                  name,
                  new Node.Alias(
                      value,
                      List.of(name),
                      value instanceof Node.Alias alias ? alias.metadata() : null))
              != null) {
            throw new AnalysisFailure("The column `" + name + "` is given twice.");
          }
        });
    List<String> names = input.names();
    List<Node> items = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      items.add(byName.getOrDefault(names.get(index), new Node.Position(index)));
    }
    columns.keySet().stream()
        .filter(name -> names.stream().noneMatch(name::equalsIgnoreCase))
        .forEach(name -> items.add(requireNonNull(byName.get(name))));
    return select(input, items);
  }

  /** Gives each column the name at its place. */
  public static Relation rename(Relation input, List<String> names) {
    List<String> old = input.names();
    if (names.size() != old.size()) {
      throw new AnalysisFailure(
          "Cannot give the %d names %s to the %d columns %s."
              .formatted(names.size(), names, old.size(), old));
    }
    return select(
        input,
        IntStream.range(0, old.size())
            .mapToObj(
                index ->
                    old.get(index).equals(names.get(index))
                        ? new Node.Position(index)
                        : new Node.Position(index).as(names.get(index)))
            .toList());
  }

  public static Relation dropNamed(Relation input, List<String> names) {
    return dropWhere(input, column -> names.stream().anyMatch(column::isNamed));
  }

  /** Passes over whatever is not one of the input's columns. */
  public static Relation drop(Relation input, List<Node> references) {
    Resolver resolver = new Resolver(input, false);
    List<Attribute> dropped = new ArrayList<>();
    for (Node reference : input.environment().parsed(references)) {
      try {
        resolver.expand(reference).stream()
            .map(node -> resolver.resolve(node).source())
            .filter(Objects::nonNull)
            .forEach(dropped::add);
      } catch (UnknownColumn e) {
        // There is nothing to drop.
      }
    }
    return dropWhere(input, column -> dropped.stream().anyMatch(column::isSameColumn));
  }

  /** Picks the columns of these names, in this order, cast to these types. */
  public static Relation conform(Relation input, List<Field> fields) {
    Scope scope = new Scope(input, false);
    List<Node> items = new ArrayList<>();
    for (Field field : fields) {
      Scope.Match match = scope.find(List.of(field.name())).orElse(null);
      if (!field.nullable() && (match == null || input.column(match.index()).nullable())) {
        throw new AnalysisFailure(
            "The column `"
                + field.name()
                + "` must have no nulls, but "
                + (match == null ? "is missing." : "may have some."));
      }
      items.add(
          new Node.Custom(
                  "to",
                  List.of(match == null ? Node.literal(null) : new Node.Position(match.index())),
                  (value, javaTime) -> assigned(value.get(0), field, input.environment().zone()))
              .as(field.name()));
    }
    return select(input, items);
  }

  static Relation project(
      Relation input, Deferred deferred, List<Expression> values, List<Attribute> columns) {
    deferred.planTheRest();
    List<Expression> lifted = deferred.lift(values);
    return input.next(
        Plans.project(deferred.plan(), lifted, columns.stream().map(Attribute::name).toList()),
        columns);
  }

  /** Whether there is an aggregate in the node that is not itself over a window. */
  private static boolean aggregates(Node node) {
    if (node instanceof Node.Over over) {
      return Stream.of(over.function().children(), over.partitionBy(), over.orderBy())
          .flatMap(List::stream)
          .anyMatch(Projections::aggregates);
    }
    return Resolver.isAggregate(node) || node.children().stream().anyMatch(Projections::aggregates);
  }

  private static Expression assigned(Expression value, Field field, ZoneId zone) {
    if (value.type().kind() == Kind.STRING && field.type().kind() != Kind.STRING) {
      throw new AnalysisFailure(
          "The column `"
              + field.name()
              + "` is a string, and must be cast to become "
              + field.type()
              + ".");
    }
    return Casts.cast(SetOperations.arranged(value, field.type()), field.type(), zone);
  }

  private static Relation dropWhere(Relation input, Predicate<Attribute> dropped) {
    List<Node> kept =
        IntStream.range(0, input.width())
            .filter(index -> !dropped.test(input.attributes().get(index)))
            .<Node>mapToObj(Node.Position::new)
            .toList();
    return kept.size() == input.width() ? input : select(input, kept);
  }
}
