package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.JoinRelType;

/** Joins. The kinds are those of {@link Plans#join}. */
public final class Joins {
  private Joins() {}

  /** Reads a kind as {@code Dataset.join} takes it. */
  public static JoinRelType kind(String name) {
    return switch (name.toLowerCase(Locale.ROOT).replace("_", "")) {
      case "inner", "cross" -> JoinRelType.INNER;
      case "left", "leftouter" -> JoinRelType.LEFT;
      case "right", "rightouter" -> JoinRelType.RIGHT;
      case "outer", "full", "fullouter" -> JoinRelType.FULL;
      case "semi", "leftsemi" -> JoinRelType.SEMI;
      case "anti", "leftanti" -> JoinRelType.ANTI;
      default ->
          throw new AnalysisFailure(
              "There is no join of kind \""
                  + name
                  + "\". The kinds are inner, cross, left, right, full, semi and anti.");
    };
  }

  /** Positions in the condition count the left columns, and then the right ones. */
  public static Relation on(Relation left, Relation right, JoinRelType kind, Node condition) {
    long id = Attribute.newId();
    Node parsed = acrossSides(left.environment().parsed(condition), left, right);
    return join(left, right, kind, id, (first, second) -> on(first, second, kind, id, parsed));
  }

  /** Gives each key once and first, and then the other columns. */
  public static Relation using(
      Relation left, Relation right, JoinRelType kind, List<String> names) {
    long id = Attribute.newId();
    List<Integer> leftKeys = names.stream().map(name -> key(left, name)).toList();
    List<Integer> rightKeys = names.stream().map(name -> left.width() + key(right, name)).toList();
    Node condition =
        IntStream.range(0, names.size())
            .<Node>mapToObj(
                key ->
                    Node.call(
                        "=",
                        new Node.Position(leftKeys.get(key)),
                        new Node.Position(rightKeys.get(key))))
            .reduce((first, second) -> Node.call("and", first, second))
            .orElse(Node.literal(true));
    Relation joined =
        join(left, right, kind, id, (first, second) -> on(first, second, kind, id, condition));
    List<Node> items = new ArrayList<>();
    List<Integer> hidden = new ArrayList<>();
    for (int key = 0; key < names.size(); key++) {
      Node first = new Node.Position(leftKeys.get(key));
      Node second = new Node.Position(rightKeys.get(key));
      items.add(
          switch (kind) {
            case RIGHT -> second;
            case FULL ->
                Node.call("coalesce", first, second).as(left.names().get(leftKeys.get(key)));
            default -> first;
          });
      if (kind.generatesNullsOnLeft()) {
        hidden.add(leftKeys.get(key));
      }
      if (kind.projectsRight() && kind != JoinRelType.RIGHT) {
        hidden.add(rightKeys.get(key));
      }
    }
    IntStream.range(0, joined.width())
        .filter(index -> !leftKeys.contains(index) && !rightKeys.contains(index))
        .mapToObj(Node.Position::new)
        .forEach(items::add);
    return Projections.select(joined, items)
        .hiding(hidden.stream().map(index -> joined.attributes().get(index).dropped()).toList());
  }

  /** The names that a natural join uses. */
  public static List<String> commonNames(Relation left, Relation right) {
    return left.names().stream()
        .filter(name -> right.attributes().stream().anyMatch(column -> column.isNamed(name)))
        .distinct()
        .toList();
  }

  private static int key(Relation side, String name) {
    return new Scope(side, false)
        .find(List.of(name))
        .orElseThrow(
            () ->
                new AnalysisFailure(
                    "Both sides of a join must have its key. "
                        + UnknownColumn.of(name, side.names()).getMessage()))
        .index();
  }

  private static Relation join(
      Relation left,
      Relation right,
      JoinRelType kind,
      long id,
      BiFunction<Relation, Relation, Relation> operation) {
    IntFunction<Relation> widened = steps -> operation.apply(left.wider(steps), right.wider(steps));
    int steps = Math.max(left.steps(), right.steps());
    return Relation.attempt(() -> operation.apply(left, right), widened, steps)
        .widening(widened, steps + 1, joinKeys(left, right, kind, id));
  }

  private static Relation on(
      Relation left, Relation right, JoinRelType kind, long id, Node condition) {
    List<Attribute> both = sides(left, right, Relation::attributes, JoinRelType.INNER, id);
    // The visible columns of both sides come first.
    List<Integer> order =
        IntStream.range(0, both.size())
            .boxed()
            .sorted(Comparator.comparing(index -> !both.get(index).isVisible()))
            .toList();
    Relation pairs =
        left.next(left.plan(), order.stream().map(both::get).toList())
            .hiding(joinKeys(left, right, JoinRelType.INNER, id));
    Expression test =
        Checks.condition(
            new Resolver(pairs, false).scalar(condition, "a join's condition"),
            "A join's condition");
    Relation joined =
        left.next(
            Plans.join(left.plan(), right.plan(), kind, test.moveColumns(order::get)),
            sides(left, right, Relation::attributes, kind, id));
    return !left.isWide() || !kind.projectsRight()
        ? joined
        : joined.next(
            Plans.project(joined.plan(), order.stream().map(joined::column).toList()),
            order.stream().map(joined.attributes()::get).toList());
  }

  private static List<Attribute> joinKeys(
      Relation left, Relation right, JoinRelType kind, long id) {
    return sides(left, right, Relation::joinKeys, kind, id);
  }

  /** A column that one side took from the other is, from here on, not that other side's. */
  private static List<Attribute> sides(
      Relation left,
      Relation right,
      Function<Relation, List<Attribute>> columns,
      JoinRelType kind,
      long id) {
    if (!kind.projectsRight()) {
      return columns.apply(left);
    }
    boolean same = left.id() == right.id();
    return Stream.concat(
            columns.apply(left).stream()
                .map(column -> column.marked(right.id(), same))
                .map(column -> kind.generatesNullsOnLeft() ? column.nullable() : column),
            columns.apply(right).stream()
                .map(column -> column.marked(left.id(), same).copiedBy(id))
                .map(column -> kind.generatesNullsOnRight() ? column.nullable() : column))
        .toList();
  }

  /**
   * Where a column that both sides have is equated with itself, it is one side's with the other's.
   */
  private static Node acrossSides(Node node, Relation left, Relation right) {
    if (node instanceof Node.Invocation call
        && (call.name().equals("=") || call.name().equals("<=>"))
        && call.arguments().get(0) instanceof Node.Pinned first
        && call.arguments().get(1) instanceof Node.Pinned second
        && first.attribute() == second.attribute()) {
      int inLeft = onlyIndex(left, first);
      int inRight = onlyIndex(right, first);
      if (inLeft >= 0 && inRight >= 0) {
        return Node.call(
            call.name(), new Node.Position(inLeft), new Node.Position(left.width() + inRight));
      }
    }
    return node.map(child -> acrossSides(child, left, right));
  }

  private static int onlyIndex(Relation side, Node.Pinned column) {
    int[] found =
        IntStream.range(0, side.width())
            .filter(index -> side.attributes().get(index).id() == column.attribute())
            .toArray();
    return found.length == 1 ? found[0] : -1;
  }
}
