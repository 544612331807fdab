package dev.spindle.sql.function.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.pipeline.Specializer;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Operands;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes kernels of functions of one row. Unless said otherwise the result is null where an argument
 * is, and the function is not called there.
 */
public final class Kernels {
  /** Fewer rows, such as a constant's one, do not repay a copy of the loop. */
  private static final int MANY_ROWS = 64;

  /** A function of one argument, held as a long. */
  public interface LongUnary extends Serializable {
    long apply(long value);
  }

  /** A function of two arguments, held as longs. */
  public interface LongBinary extends Serializable {
    long apply(long left, long right);
  }

  /** A function of one double. */
  public interface DoubleUnary extends Serializable {
    double apply(double value);
  }

  /** A function of two doubles. */
  public interface DoubleBinary extends Serializable {
    double apply(double left, double right);
  }

  /** A function whose result is held as a long. */
  public interface ToLong extends Serializable {
    long apply(Cursor in);
  }

  /** A function whose result is a double. */
  public interface ToDouble extends Serializable {
    double apply(Cursor in);
  }

  /** A function that appends its result, a string or binary. */
  public interface ToBytes extends Serializable {
    void write(Cursor in, ByteOutput out);
  }

  /** A function whose result is a part of its first argument, given by {@link #range}. */
  public interface ToRange extends Serializable {
    long apply(Cursor in);
  }

  /** A function that adds one value, or a null, to a builder. */
  public interface ToBuilder extends Serializable {
    void add(Cursor in, VectorBuilder out);
  }

  /** A function that returns null, a boxed value, or a String, Integer or Boolean. */
  public interface ToObject extends Serializable {
    @Nullable Object apply(Cursor in);
  }

  private Kernels() {}

  public static Kernel ofLong(LongUnary function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).ofLong(function);
  }

  public static Kernel ofLongs(LongBinary function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).ofLongs(function);
  }

  /** The function is also called under nulls, and so must not throw. */
  public static Kernel ofDouble(DoubleUnary function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).ofDouble(function);
  }

  /** The function is also called under nulls, and so must not throw. */
  public static Kernel ofDoubles(DoubleBinary function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).ofDoubles(function);
  }

  public static Kernel toLong(ToLong function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).toLong(function);
  }

  public static Kernel toDouble(ToDouble function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).toDouble(function);
  }

  public static Kernel toBytes(ToBytes function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).toBytes(function);
  }

  /** The function is called on every row, whichever arguments are null there. */
  public static Kernel toBytesWithNulls(ToBytes function) {
    return (arguments, batch) -> loops(function, arguments, batch, false).toBytes(function);
  }

  public static Kernel toRange(ToRange function) {
    return (arguments, batch) -> loops(function, arguments, batch, true).toRange(function);
  }

  public static Kernel toBuilder(Type type, ToBuilder function) {
    Layout layout = type.layout();
    return (arguments, batch) ->
        loops(function, arguments, batch, true).toBuilder(function, layout);
  }

  public static Kernel toObject(Type type, ToObject function) {
    return toBuilder(type, (in, out) -> out.add(box(function.apply(in))));
  }

  /** The function is called on every row, whichever arguments are null there. */
  public static Kernel toObjectWithNulls(Type type, ToObject function) {
    Layout layout = type.layout();
    ToBuilder adding = (in, out) -> out.add(box(function.apply(in)));
    return (arguments, batch) -> loops(adding, arguments, batch, false).toBuilder(adding, layout);
  }

  /** Hands a kernel arguments that are already evaluated. */
  public static Vector run(Kernel kernel, List<Type> types, List<Vector> arguments, int rows) {
    return kernel.evaluate(ColumnRef.all(types), Batch.of(arguments, rows));
  }

  public static long range(int start, int end) {
    return (long) start << Integer.SIZE | (end - start);
  }

  public static long truth(boolean value) {
    return value ? 1 : 0;
  }

  /** The constant that a call of constants yields. An error is left to the rows that meet it. */
  public static Expression fold(Expression expression) {
    if (!(expression instanceof Call call) || !call.deterministic() || call.arguments().isEmpty()) {
      return expression;
    }
    for (Expression argument : call.arguments()) {
      if (!(argument instanceof Literal)) {
        return expression;
      }
    }
    try {
      return new Literal(call.evaluate(Batch.of(List.of(), 1)).get(0), call.type());
    } catch (RuntimeException e) {
      return expression;
    }
  }

  private static @Nullable Object box(@Nullable Object value) {
    if (value instanceof String text) {
      return text.getBytes(UTF_8);
    } else if (value instanceof Integer number) {
      return number.longValue();
    } else if (value instanceof Boolean flag) {
      return truth(flag);
    }
    return value;
  }

  private static Loops loops(
      Object function, List<Expression> arguments, Batch batch, boolean strict) {
    int rows = batch.size();
    Vector[] vectors =
        strict
            ? Operands.evaluate(arguments, batch)
            : Expression.evaluateAll(arguments, batch).columns().toArray(new Vector[0]);
    boolean[] nulls = null;
    for (int index = 0; strict && index < vectors.length; index++) {
      nulls = Vector.eitherNull(nulls, vectors[index].nulls(), rows);
    }
    Loops.Input input = new Loops.Input(new Cursor(vectors), nulls, rows);
    return rows < MANY_ROWS
        ? new LoopTemplate(input)
        : Specializer.create(Loops.class, LoopTemplate.class, input, function, input);
  }
}
