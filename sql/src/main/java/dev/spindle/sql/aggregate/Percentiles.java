package dev.spindle.sql.aggregate;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** Binds the exact and the approximate percentile. */
final class Percentiles {
  private static final long DEFAULT_ACCURACY = 10_000;

  /** Each level adds an error of half its limit's inverse, so this allows for sixteen levels. */
  private static final int VALUES_PER_ACCURACY = 8;

  private interface Reader extends Serializable {
    Object read(Quantiles ranks, double fraction);
  }

  private Percentiles() {}

  static Aggregation exact(Arguments arguments) {
    return bind(
        arguments,
        arguments.as(0, Type.DOUBLE),
        Type.DOUBLE,
        Integer.MAX_VALUE,
        Quantiles::continuous);
  }

  /** Gives one of the values, in their own type. */
  static Aggregation approximate(Arguments arguments) {
    Expression value =
        arguments.get(0).type().layout() == Layout.BYTES
            ? arguments.as(0, Type.DOUBLE)
            : arguments.get(0);
    Layout layout = value.type().layout();
    if (layout == Layout.NESTED || value.type().kind() == Kind.BOOLEAN) {
      throw arguments.wrongType(0, "a number, a date or a timestamp");
    }
    long limit =
        VALUES_PER_ACCURACY
            * Math.min(
                arguments.positive(2, DEFAULT_ACCURACY), Integer.MAX_VALUE / VALUES_PER_ACCURACY);
    return bind(
        arguments,
        unscaledAsDouble(value),
        value.type(),
        (int) limit,
        (ranks, fraction) -> {
          double found = ranks.discrete(fraction);
          return switch (layout) {
            case LONG -> (Object) (long) found;
            case WIDE -> BigDecimal.valueOf(found).toBigInteger();
            default -> (Object) found;
          };
        });
  }

  private static Aggregation bind(
      Arguments arguments, Expression value, Type type, int levelLimit, Reader reader) {
    boolean several = arguments.get(1).type().kind() == Kind.ARRAY;
    Object[] given =
        several
            ? (Object[]) arguments.constant(1, Type.array(Type.DOUBLE, true))
            : new Object[] {arguments.constant(1, Type.DOUBLE)};
    double[] fractions =
        Arrays.stream(given).mapToDouble(each -> each == null ? -1 : (Double) each).toArray();
    if (!Arrays.stream(fractions).allMatch(fraction -> fraction >= 0 && fraction <= 1)) {
      throw arguments.wrong(1, "from 0 to 1");
    }
    Quantiles.Reading reading =
        ranks ->
            several
                ? Arrays.stream(fractions)
                    .mapToObj(fraction -> reader.read(ranks, fraction))
                    .toArray()
                : reader.read(ranks, fractions[0]);
    Type result = several ? Type.array(type, false) : type;
    String name =
        arguments.function()
            + " "
            + (several ? Arrays.toString(fractions) : fractions[0])
            + (arguments.all().size() > 2 ? " within " + levelLimit : "");
    return new Aggregation(
        name,
        PerGroup.function(result, Type.BINARY, () -> new Quantiles(levelLimit, reading)),
        List.of(value),
        false,
        null);
  }

  private static Expression unscaledAsDouble(Expression value) {
    return new Call(
        "unscaled",
        List.of(value),
        Type.DOUBLE,
        value.nullable(),
        (arguments, batch) -> {
          Vector numbers = arguments.get(0).evaluate(batch);
          double[] doubles = new double[batch.size()];
          Arrays.setAll(
              doubles, row -> numbers.get(row) instanceof Number number ? number.doubleValue() : 0);
          return new DoubleVector(doubles, numbers.nulls());
        });
  }
}
