package dev.spindle.sql.expression;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A function, bound to the types of its arguments. */
public final class Call implements Expression {
  private final String name;
  private final List<Expression> arguments;
  private final Type type;
  private final boolean nullable;
  private final Kernel kernel;
  private final String variant;
  private final boolean repeatable;
  private final boolean deterministic;
  private final int hash;

  /**
   * Calls with the same name, arguments and type must compute the same; else see {@link #varying}.
   */
  public Call(
      String name,
      List<? extends Expression> arguments,
      Type type,
      boolean nullable,
      Kernel kernel) {
    this(name, List.copyOf(arguments), type, nullable, kernel, "", true);
  }

  private Call(
      String name,
      List<Expression> arguments,
      Type type,
      boolean nullable,
      Kernel kernel,
      String variant,
      boolean repeatable) {
    this.name = name;
    this.arguments = arguments;
    this.type = type;
    this.nullable = nullable;
    this.kernel = kernel;
    this.variant = variant;
    this.repeatable = repeatable;
    this.deterministic = repeatable && arguments.stream().allMatch(Expression::deterministic);
    int combined = name.hashCode();
    for (Expression argument : arguments) {
      // A type's hash differs between JVMs, and this one is serialized.
      combined =
          31 * combined
              + (argument instanceof ColumnRef column ? column.index() : argument.hashCode());
    }
    this.hash = combined;
  }

  /**
   * Names whatever else the result depends on, such as a time zone or which user function it is.
   */
  public Call varying(String by) {
    return new Call(name, arguments, type, nullable, kernel, by, repeatable);
  }

  /** Marks a call that plans must not move, repeat or merge with another. */
  public Call nondeterministic() {
    return new Call(name, arguments, type, nullable, kernel, UUID.randomUUID().toString(), false);
  }

  public Call withArguments(List<Expression> replaced) {
    return new Call(name, List.copyOf(replaced), type, nullable, kernel, variant, repeatable);
  }

  /** The same expressions, ready for the rows of one partition of their own input. */
  public static List<Expression> forPartition(List<Expression> expressions, int partition) {
    return expressions.stream()
        .map(
            expression ->
                expression instanceof Call call && !call.deterministic
                    ? new Call(
                        call.name,
                        forPartition(call.arguments, partition),
                        call.type,
                        call.nullable,
                        call.kernel.forPartition(partition),
                        call.variant,
                        call.repeatable)
                    : expression)
        .toList();
  }

  public String name() {
    return name;
  }

  public List<Expression> arguments() {
    return arguments;
  }

  /** Whether the two compute the same, given equal arguments. */
  public boolean isSameFunction(Call other) {
    return name.equals(other.name) && type.equals(other.type) && variant.equals(other.variant);
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public boolean nullable() {
    return nullable;
  }

  @Override
  public boolean deterministic() {
    return deterministic;
  }

  @Override
  public Vector evaluate(Batch batch) {
    return deterministic
        ? batch.derive(this, () -> kernel.evaluate(arguments, batch))
        : kernel.evaluate(arguments, batch);
  }

  @Override
  public Expression replaceColumns(Function<ColumnRef, Expression> replacement) {
    return withArguments(
        arguments.stream().map(argument -> argument.replaceColumns(replacement)).toList());
  }

  @Override
  public String describe(IntFunction<String> columnName) {
    List<String> parts = arguments.stream().map(argument -> argument.describe(columnName)).toList();
    if (parts.size() > 1
        && (name.equals(Logic.AND)
            || name.equals(Logic.OR)
            || !Character.isLetter(name.charAt(0)))) {
      return "(" + String.join(" " + name + " ", parts) + ")";
    }
    return name + "(" + String.join(", ", parts) + ")";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Call that
            && hash == that.hash
            && isSameFunction(that)
            && arguments.equals(that.arguments));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return describe(index -> "$" + index);
  }
}
