package dev.spindle.sql.function.nested;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that make arrays by position, without comparing elements. */
public final class ArrayEdits {
  public static final String SIGNATURES =
      """
      array_append(array, any)
      array_prepend(array, any)
      array_insert(array, int, any)
      array_compact(array)
      array_repeat(any, INT)
      array_join(array, string, string?)
      arrays_zip(array*)
      slice(array, int, int)
      flatten(array)
      sequence(any, any, any?)
      """;

  private static final int MAX_LENGTH = Integer.MAX_VALUE - 15;

  private ArrayEdits() {}

  /** Also binds {@code concat} and {@code reverse} where they are given arrays. */
  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "array_append" -> insert(call.with(call.get(0), Literal.of(-1), call.get(1)));
      case "array_prepend" -> insert(call.with(call.get(0), Literal.of(1), call.get(1)));
      case "array_insert" -> insert(call);
      case "array_compact" ->
          call.mapping(
              Type.array(call.type(0).part(0), false),
              in -> ArraySearches.keep(in.parts(0), Objects::nonNull));
      case "array_repeat" -> {
        Type type = Type.array(call.type(0), call.get(0).nullable());
        yield call.returning(
            type, call.get(1).nullable(), Kernels.toObjectWithNulls(type, ArrayEdits::repeat));
      }
      case "array_join" ->
          call.cast(0, Type.array(Type.STRING, true)).mapping(Type.STRING, ArrayEdits::join);
      case "arrays_zip" ->
          zip(call, IntStream.range(0, call.count()).mapToObj(String::valueOf).toList());
      case "slice" -> call.mapping(call.type(0), ArrayEdits::slice);
      case "flatten" -> {
        Field inner = call.type(0).fields().get(0);
        if (inner.type().kind() != Kind.ARRAY) {
          throw call.failure("needs an array of arrays, but got " + call.type(0));
        }
        yield call.returning(
            inner.type(),
            call.anyNullable() || inner.nullable(),
            Kernels.toObject(inner.type(), in -> Maps.flatten(in.parts(0))));
      }
      case "concat" -> {
        Invocation same = call.unified();
        yield same.mapping(same.type(0), in -> Maps.flatten(Structs.all(in)));
      }
      case "reverse" ->
          call.mapping(
              call.type(0),
              in -> {
                @Nullable Object[] reversed = in.parts(0).clone();
                Collections.reverse(Arrays.asList(reversed));
                return reversed;
              });
      case "sequence" -> sequence(call);
      default -> throw call.unknown();
    };
  }

  /** An array of structs with these fields, each of which holds an element of one array. */
  public static Expression zip(Invocation call, List<String> names) {
    List<Field> fields =
        IntStream.range(0, call.count())
            .mapToObj(index -> new Field(names.get(index), call.type(index).part(0), true))
            .toList();
    return call.mapping(
        Type.array(Type.struct(fields), false),
        in -> {
          int length =
              IntStream.range(0, in.count()).map(index -> in.parts(index).length).max().orElse(0);
          @Nullable Object[][] structs = new Object[length][in.count()];
          for (int index = 0; index < in.count(); index++) {
            for (int at = 0; at < in.parts(index).length; at++) {
              structs[at][index] = in.parts(index)[at];
            }
          }
          return Arrays.copyOf(structs, length, Object[].class);
        });
  }

  private static Expression insert(Invocation given) {
    Invocation call = ArraySearches.withElement(given, 2);
    Type type = Type.array(call.type(2), true);
    return call.returning(
        type,
        call.get(0).nullable() || call.get(1).nullable(),
        Kernels.toObjectWithNulls(
            type,
            in ->
                in.isNull(0) || in.isNull(1)
                    ? null
                    : insert(in.parts(0), in.number(1), in.get(2))));
  }

  /** A position beyond either end leaves nulls in between. */
  private static @Nullable Object[] insert(
      @Nullable Object[] elements, long position, @Nullable Object added) {
    if (position == 0) {
      throw noPositionZero();
    }
    @Nullable Object[] result =
        new Object[length(Math.max(elements.length + 1L, Math.abs(position)))];
    int target = (int) (position > 0 ? position - 1 : result.length + position);
    int before = Math.min(target, elements.length);
    System.arraycopy(elements, 0, result, 0, before);
    System.arraycopy(
        elements,
        before,
        result,
        result.length - (elements.length - before),
        elements.length - before);
    result[target] = added;
    return result;
  }

  private static @Nullable Object repeat(Cursor in) {
    if (in.isNull(1)) {
      return null;
    }
    @Nullable Object[] repeated = new Object[length(Math.max(in.number(1), 0))];
    Arrays.fill(repeated, in.get(0));
    return repeated;
  }

  private static String join(Cursor in) {
    StringJoiner joined = new StringJoiner(in.text(1));
    for (Object element : in.parts(0)) {
      if (element instanceof byte[] text) {
        joined.add(new String(text, UTF_8));
      } else if (in.count() > 2) {
        joined.add(in.text(2));
      }
    }
    return joined.toString();
  }

  private static @Nullable Object[] slice(Cursor in) {
    @Nullable Object[] elements = in.parts(0);
    if (in.number(1) == 0) {
      throw noPositionZero();
    } else if (in.number(2) < 0) {
      throw new SpindleException("The length of a slice cannot be " + in.number(2) + ".");
    }
    long start = in.number(1) > 0 ? in.number(1) - 1 : elements.length + in.number(1);
    return start < 0 || start >= elements.length
        ? new Object[0]
        : Arrays.copyOfRange(
            elements, (int) start, (int) Math.min(start + in.number(2), elements.length));
  }

  private static Expression sequence(Invocation given) {
    Invocation ends = given.with(given.get(0), given.get(1)).unified();
    Type type = ends.type(0);
    if (type.isIntegral()) {
      Invocation call = given.unified();
      if (!call.type(0).isIntegral()) {
        throw given.wrongTypes();
      }
      return call.mapping(
          Type.array(call.type(0), false),
          in -> numbers(in.number(0), in.number(1), in.count() > 2 ? in.number(2) : direction(in)));
    } else if (!Coercion.isDatetime(type)
        || (given.count() > 2 && !Coercion.isInterval(given.type(2)))) {
      throw given.wrongTypes();
    }
    Zone zone = Zone.of(type, given.zone());
    long unit = type.kind() == Kind.DATE ? Dates.DAY : 1;
    boolean byMonths = given.count() > 2 && given.kind(2) == Kind.YEAR_MONTH_INTERVAL;
    return given
        .cast(0, type)
        .cast(1, type)
        .mapping(
            Type.array(type, false),
            in -> {
              long step = in.count() > 2 ? in.number(2) : direction(in) * Dates.DAY;
              long start = Math.multiplyExact(in.number(0), unit);
              long stop = Math.multiplyExact(in.number(1), unit);
              checkStep(in.number(0), in.number(1), byMonths || unit == 1 ? step : step / unit);
              List<Long> times = new ArrayList<>();
              int limit =
                  step == 0
                      ? 1
                      : length((stop - start) / (byMonths ? step * 28 * Dates.DAY : step) + 2);
              for (long index = 0; index < limit; index++) {
                long time =
                    byMonths ? zone.addMonths(start, index * step) : zone.add(start, index * step);
                if (Long.compare(time, stop) != Long.signum(step) || step == 0) {
                  times.add(Math.floorDiv(time, unit));
                }
              }
              return times.toArray();
            });
  }

  private static long direction(Cursor in) {
    return in.number(0) <= in.number(1) ? 1 : -1;
  }

  private static Object[] numbers(long start, long stop, long step) {
    checkStep(start, stop, step);
    long steps =
        start == stop
            ? 0
            : Long.divideUnsigned(step > 0 ? stop - start : start - stop, Math.abs(step));
    Object[] numbers = new Object[length(steps < 0 ? Long.MAX_VALUE : Math.addExact(steps, 1))];
    Arrays.setAll(numbers, index -> start + index * step);
    return numbers;
  }

  private static void checkStep(long start, long stop, long step) {
    if (start != stop && Long.compare(stop, start) != Long.signum(step)) {
      throw new IllegalArgumentException(
          "The step of a sequence must lead from its start to its end, and between dates be a day or more.");
    }
  }

  private static int length(long wanted) {
    if (wanted > MAX_LENGTH) {
      throw new SpindleException(
          "An array cannot have " + wanted + " elements. The most is " + MAX_LENGTH + ".");
    }
    return (int) wanted;
  }

  private static SpindleException noPositionZero() {
    return new SpindleException("An array has no position 0: the first is 1, and the last is -1.");
  }
}
