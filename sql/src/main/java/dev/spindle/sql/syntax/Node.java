package dev.spindle.sql.syntax;

import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.window.WindowFrame;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An unresolved expression. Columns and SQL text both become these. */
public sealed interface Node {
  /** The same node with each of its direct children replaced. */
  default Node map(UnaryOperator<Node> replacement) {
    return this;
  }

  default List<Node> children() {
    List<Node> found = new ArrayList<>();
    var unused =
        map(
            child -> {
              found.add(child);
              return child;
            });
    return found;
  }

  /** Whether this node, or one at any depth below it, passes the test. */
  default boolean contains(Predicate<Node> test) {
    return test.test(this) || children().stream().anyMatch(child -> child.contains(test));
  }

  /** A call of an operator, or of a scalar, aggregate, window or generator function. */
  static Invocation call(String name, Node... arguments) {
    return call(name, List.of(arguments));
  }

  static Invocation call(String name, List<Node> arguments) {
    return new Invocation(name, arguments, false, null);
  }

  /** A constant with the type that the value's class stands for. */
  static Node literal(@Nullable Object value) {
    return new Constant(JavaValues.literal(value));
  }

  /** Reads {@code a}, {@code t.a.b}, {@code `a.b`}, {@code *} or {@code t.*}. */
  static Node column(String name) {
    if (name.equals("*")) {
      return new Star(List.of());
    }
    return name.endsWith(".*")
        ? new Star(Identifiers.split(name.substring(0, name.length() - 2)))
        : new Name(Identifiers.split(name));
  }

  default Node as(String name) {
    return new Alias(this, List.of(name), null);
  }

  /** A column, perhaps after a qualifier and before the names of nested fields. */
  record Name(List<String> parts) implements Node {}

  /** The column with this identity, as the relation with that one has it. */
  record Pinned(long attribute, long relation, String name) implements Node {}

  /** The column at a place in the input, from 0. */
  record Position(int index) implements Node {}

  /** All columns, those with a qualifier, or the fields of a struct. */
  record Star(List<String> target) implements Node {}

  /** Stands for several expressions wherever a star may. */
  record Several(List<Node> items) implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Several(items.stream().map(replacement).toList());
    }
  }

  record Constant(Literal value) implements Node {}

  /** Only an aggregate may be distinct or have a filter. */
  record Invocation(String name, List<Node> arguments, boolean distinct, @Nullable Node filter)
      implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Invocation(
          name,
          arguments.stream().map(replacement).toList(),
          distinct,
          filter == null ? null : replacement.apply(filter));
    }
  }

  /** Makes the expression of a {@link Custom} call. */
  interface Binder {
    /** With {@code javaTime}, user code gets the dates and times of {@code java.time}. */
    Expression bind(List<Expression> arguments, boolean javaTime);
  }

  /** A call of a function that no name leads to, such as a user's. */
  record Custom(String name, List<Node> arguments, Binder binder) implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Custom(name, arguments.stream().map(replacement).toList(), binder);
    }
  }

  /** Makes the aggregation of a {@link CustomAggregate}. */
  interface AggregateBinder {
    Aggregation bind(
        List<Expression> arguments, List<String> names, @Nullable Expression filter, ZoneId zone);
  }

  /** A call of an aggregate function of the user's. */
  record CustomAggregate(
      String name, List<Node> arguments, @Nullable Node filter, AggregateBinder binder)
      implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new CustomAggregate(
          name,
          arguments.stream().map(replacement).toList(),
          filter == null ? null : replacement.apply(filter),
          binder);
    }
  }

  /** Only a generator takes several names. The metadata is JSON. */
  record Alias(Node child, List<String> names, @Nullable String metadata) implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Alias(replacement.apply(child), names, metadata);
    }
  }

  /** A lenient cast gives null where the other fails. */
  record Cast(Node child, Type type, boolean lenient) implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Cast(replacement.apply(child), type, lenient);
    }
  }

  /** A struct's field, an array's element counted from 0, or a map's value. */
  record Extract(Node child, Node key) implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Extract(replacement.apply(child), replacement.apply(key));
    }
  }

  /** A struct with one field set or, if there is no value, dropped. */
  record UpdateField(Node struct, List<String> path, @Nullable Node value) implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new UpdateField(
          replacement.apply(struct), path, value == null ? null : replacement.apply(value));
    }
  }

  record Order(Node child, boolean ascending, boolean nullsFirst) implements Node {
    /** The node itself if it is an order, and else its rising order. */
    public static Order of(Node node) {
      return node instanceof Order order ? order : new Order(node, true, true);
    }

    @Override
    public Order map(UnaryOperator<Node> replacement) {
      return new Order(replacement.apply(child), ascending, nullsFirst);
    }
  }

  /** A function over a window. Without a frame, the function's default applies. */
  record Over(
      Node function, List<Node> partitionBy, List<Node> orderBy, @Nullable WindowFrame frame)
      implements Node {
    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Over(
          replacement.apply(function),
          partitionBy.stream().map(replacement).toList(),
          orderBy.stream().map(replacement).toList(),
          frame);
    }
  }

  /** An expression in SQL, which the session's parser has yet to read. */
  record Text(String sql) implements Node {}

  /**
   * A query inside an expression. Whoever made it also plans it, before the analyzer resolves the
   * expression around it.
   *
   * @param operands what {@code IN} looks for, and else none
   */
  record Subquery(Use use, List<Node> operands, Object query) implements Node {
    /** What the expression takes from the query. */
    public enum Use {
      SCALAR,
      EXISTS,
      IN
    }

    @Override
    public Node map(UnaryOperator<Node> replacement) {
      return new Subquery(use, operands.stream().map(replacement).toList(), query);
    }
  }
}
