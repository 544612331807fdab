package dev.spindle.sql.function.logic;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparisons and logic. */
public final class Predicates {
  public static final String SIGNATURES =
      """
      = ==(any, any)
      <> !=(any, any)
      <(any, any)
      <=(any, any)
      >(any, any)
      >=(any, any)
      <=> equal_null(any, any)
      between(any, any, any)
      in(any, any*)
      and(boolean, boolean*)
      or(boolean, boolean*)
      not !(boolean)
      isnull(any)
      isnotnull(any)
      isnan(double/float)
      """;

  /** Up to this many constants are compared in turn, and more are searched. */
  private static final int FEW = 8;

  private Predicates() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "=" -> compare(Comparison.EQUAL, call);
      case "<>" -> compare(Comparison.NOT_EQUAL, call);
      case "<" -> compare(Comparison.LESS, call);
      case "<=" -> compare(Comparison.LESS_OR_EQUAL, call);
      case ">" -> compare(Comparison.GREATER, call);
      case ">=" -> compare(Comparison.GREATER_OR_EQUAL, call);
      case "<=>" -> {
        List<Expression> operands = comparable(call);
        yield Comparison.nullSafeEqual(operands.get(0), operands.get(1));
      }
      case "between" -> between(call);
      case "in" -> in(call.with(comparable(call)));
      case "and" -> Logic.and(call.arguments());
      case "or" -> Logic.or(call.arguments());
      case "not" -> Logic.not(call.get(0));
      case "isnull" -> Logic.isNull(call.get(0));
      case "isnotnull" -> Logic.isNotNull(call.get(0));
      case "isnan" ->
          call.returning(
              Type.BOOLEAN,
              false,
              Kernels.toObjectWithNulls(
                  Type.BOOLEAN, in -> !in.isNull(0) && Double.isNaN(in.real(0))));
      default -> throw call.unknown();
    };
  }

  static Expression compare(Comparison comparison, Invocation call) {
    List<Expression> operands = comparable(call);
    return Kernels.fold(comparison.apply(operands.get(0), operands.get(1)));
  }

  private static Expression between(Invocation call) {
    if (!call.get(0).deterministic()) {
      Expression test = between(call.with(ColumnRef.all(Expression.types(call.arguments()))));
      return call.returning(
          Type.BOOLEAN,
          (arguments, batch) -> test.evaluate(Expression.evaluateAll(arguments, batch)));
    }
    return Logic.and(
        List.of(
            compare(Comparison.GREATER_OR_EQUAL, call.with(call.get(0), call.get(1))),
            compare(Comparison.LESS_OR_EQUAL, call.with(call.get(0), call.get(2)))));
  }

  /** Gives the operands one type: if it can, that of the only one that is not a constant. */
  private static List<Expression> comparable(Invocation call) {
    List<Expression> unified = Coercion.unify(call.name(), alignFields(call), call.zone());
    Type common = unified.get(0).type();
    call.requireOrdered(common);
    int subject = call.count() == 2 && call.get(0) instanceof Literal ? 1 : 0;
    Type own = call.type(subject);
    if (!Coercion.isLossless(own, common)) {
      return unified;
    }
    List<Expression> narrowed = new ArrayList<>();
    for (int index = 0; index < unified.size(); index++) {
      Expression operand = unified.get(index);
      Expression narrow =
          index == subject ? call.get(index) : Casts.tryCast(operand, own, call.zone());
      if (index != subject
          && !(operand instanceof Literal
              && Casts.tryCast(narrow, common, call.zone()).equals(operand))) {
        return unified;
      }
      narrowed.add(narrow);
    }
    return narrowed;
  }

  /** Structs are compared field by field, whatever the fields' names. */
  private static List<Expression> alignFields(Invocation call) {
    Type first = call.type(0);
    List<Expression> aligned = new ArrayList<>();
    for (Expression operand : call.arguments()) {
      Type type = operand.type();
      if (type.kind() == Kind.STRUCT
          && first.kind() == Kind.STRUCT
          && type.fields().size() == first.fields().size()) {
        List<Field> fields =
            IntStream.range(0, first.fields().size())
                .mapToObj(
                    index -> new Field(first.fields().get(index).name(), type.part(index), true))
                .toList();
        aligned.add(Casts.cast(operand, Type.struct(fields), call.zone()));
      } else {
        aligned.add(operand);
      }
    }
    return aligned;
  }

  private static Expression in(Invocation call) {
    List<Expression> list = call.arguments().subList(1, call.count());
    if (list.isEmpty()) {
      return Literal.FALSE;
    } else if (list.size() == 1) {
      return Comparison.EQUAL.apply(call.get(0), list.get(0));
    } else if (!list.stream().allMatch(Literal.class::isInstance)) {
      return call.named("in_any")
          .returning(Type.BOOLEAN, Kernels.toObjectWithNulls(Type.BOOLEAN, Predicates::equalsAny));
    }
    Object[] sorted =
        list.stream()
            .map(item -> ((Literal) item).value())
            .filter(Objects::nonNull)
            .sorted(Values::compare)
            .toArray();
    boolean hasNull = sorted.length < list.size();
    Kernel search = search(call.type(0).layout(), sorted);
    return call.returning(
        Type.BOOLEAN,
        (arguments, batch) -> {
          LongVector found = (LongVector) search.evaluate(arguments.subList(0, 1), batch);
          if (!hasNull) {
            return found;
          }
          boolean[] unknown = new boolean[batch.size()];
          for (int row = 0; row < unknown.length; row++) {
            unknown[row] = found.isNull(row) || found.values()[row] == 0;
          }
          return found.withNulls(unknown);
        });
  }

  private static Kernel search(Layout layout, Object[] sorted) {
    if (layout == Layout.LONG) {
      long[] numbers = Arrays.stream(sorted).mapToLong(Long.class::cast).toArray();
      return Kernels.ofLong(value -> contains(numbers, value));
    } else if (layout == Layout.BYTES) {
      byte[][] strings = Arrays.copyOf(sorted, sorted.length, byte[][].class);
      return Kernels.toLong(
          in -> Kernels.truth(contains(strings, in.data(0), in.start(0), in.end(0))));
    }
    return Kernels.toLong(
        in -> Kernels.truth(Arrays.binarySearch(sorted, in.get(0), Values::compare) >= 0));
  }

  private static long contains(long[] sorted, long value) {
    if (sorted.length > 2 * FEW) {
      return Kernels.truth(Arrays.binarySearch(sorted, value) >= 0);
    }
    long found = 0;
    for (long number : sorted) {
      long difference = number ^ value;
      found |= ~(difference | -difference);
    }
    return found >>> 63;
  }

  private static boolean contains(byte[][] sorted, byte[] data, int start, int end) {
    int low = 0;
    int high = sorted.length;
    while (high - low > FEW) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(sorted[middle], 0, sorted[middle].length, data, start, end) > 0) {
        high = middle;
      } else {
        low = middle;
      }
    }
    for (int index = low; index < high; index++) {
      if (sorted[index].length == end - start && Utf8.matchesAt(data, start, sorted[index])) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Object equalsAny(Cursor in) {
    boolean unknown = in.isNull(0);
    for (int index = 1; index < in.count() && !in.isNull(0); index++) {
      if (in.isNull(index)) {
        unknown = true;
      } else if (in.vector(0).compare(in.row(), in.vector(index), in.row()) == 0) {
        return true;
      }
    }
    return unknown ? null : Boolean.FALSE;
  }
}
