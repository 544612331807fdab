package dev.spindle.sql.function.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A call whose arguments match its signature, and which is yet to be given its kernel. */
public record Invocation(String name, List<Expression> arguments, ZoneId zone) {
  public int count() {
    return arguments.size();
  }

  public Expression get(int index) {
    return arguments.get(index);
  }

  public Type type(int index) {
    return arguments.get(index).type();
  }

  public Kind kind(int index) {
    return type(index).kind();
  }

  public Invocation named(String other) {
    return new Invocation(other, arguments, zone);
  }

  public Invocation with(Expression... others) {
    return with(List.of(others));
  }

  public Invocation with(List<Expression> others) {
    return new Invocation(name, others, zone);
  }

  public Invocation cast(int index, Type type) {
    List<Expression> changed = new ArrayList<>(arguments);
    changed.set(index, Casts.cast(get(index), type, zone));
    return with(changed);
  }

  /** Casts all arguments to their common type. */
  public Invocation unified() {
    return with(Coercion.unify(name, arguments, zone));
  }

  public boolean anyNullable() {
    return arguments.stream().anyMatch(Expression::nullable);
  }

  /** The call, whose schema shows it as nullable if an argument is. */
  public Call returning(Type type, Kernel kernel) {
    return returning(type, anyNullable(), kernel);
  }

  public Call returning(Type type, boolean nullable, Kernel kernel) {
    return new Call(name, arguments, type, nullable, kernel).varying(zone.getId());
  }

  /** The call of a function of one row, which may return null. */
  public Call computing(Type type, Kernels.ToObject function) {
    return returning(type, true, Kernels.toObject(type, function));
  }

  /** The call of a function of one row, which never returns null. */
  public Call mapping(Type type, Kernels.ToObject function) {
    return returning(type, Kernels.toObject(type, function));
  }

  /** The boxed value of an argument that must be a constant. */
  public @Nullable Object constant(int index) {
    if (!get(index).columns().isEmpty() || !get(index).deterministic()) {
      throw failure("needs a constant as argument " + (index + 1));
    }
    return get(index).evaluate(Batch.of(List.of(), 1)).get(0);
  }

  public String constantText(int index) {
    if (kind(index) != Kind.STRING || !(constant(index) instanceof byte[] text)) {
      throw failure("needs a string that is not null as argument " + (index + 1));
    }
    return new String(text, UTF_8);
  }

  /** Refuses values that have no order and no equality. */
  public void requireOrdered(Type type) {
    if (type.contains(Kind.MAP)) {
      throw failure("cannot compare values of type " + type);
    }
  }

  public AnalysisFailure failure(String problem) {
    return new AnalysisFailure("`" + name + "` " + problem + ".");
  }

  public AnalysisFailure wrongTypes() {
    return failure(
        "cannot be applied to "
            + arguments.stream()
                .map(argument -> argument.type().toString())
                .collect(Collectors.joining(" and ")));
  }

  /** For a family's switch, which the catalog gives only that family's names. */
  public IllegalStateException unknown() {
    return new IllegalStateException("No kernel for " + name);
  }
}
