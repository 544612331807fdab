package dev.spindle.sql.aggregate;

import dev.spindle.sql.expression.Conditionals;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds aggregate functions by their names in SQL. */
public final class AggregateFunctions {

  private static final String APPROX_COUNT_DISTINCT = "approx_count_distinct";
  private static final int MORE_DIGITS_OF_SUM = 10;
  private static final int MORE_DIGITS_OF_AVERAGE = 4;

  private static final Set<String> NAMES =
      Set.of(
          "any",
          "any_value",
          APPROX_COUNT_DISTINCT,
          "approx_percentile",
          "array_agg",
          "avg",
          "bool_and",
          "bool_or",
          "collect_list",
          "collect_set",
          "corr",
          "count",
          "count_if",
          "covar_pop",
          "covar_samp",
          "every",
          "first",
          "first_value",
          "kurtosis",
          "last",
          "last_value",
          "max",
          "max_by",
          "mean",
          "median",
          "min",
          "min_by",
          "mode",
          "percentile",
          "percentile_approx",
          "skewness",
          "some",
          "std",
          "stddev",
          "stddev_pop",
          "stddev_samp",
          "sum",
          "var_pop",
          "var_samp",
          "variance");

  private AggregateFunctions() {}

  public static Set<String> names() {
    return NAMES;
  }

  public static boolean exists(String name) {
    return NAMES.contains(name.toLowerCase(Locale.ROOT));
  }

  /** {@code count(*)} has no arguments. */
  public static Aggregation bind(
      String name,
      List<Expression> arguments,
      boolean distinct,
      @Nullable Expression filter,
      ZoneId zone) {
    Aggregation call = bind(new Arguments(name.toLowerCase(Locale.ROOT), arguments, zone));
    List<Expression> conditions =
        Stream.of(filter, call.filter()).filter(Objects::nonNull).toList();
    Expression condition = conditions.isEmpty() ? null : Logic.and(conditions);
    if (distinct && arguments.stream().anyMatch(argument -> argument.type().contains(Kind.MAP))) {
      throw new AnalysisFailure(name + " cannot tell maps apart, so it cannot take distinct ones.");
    }
    return new Aggregation(
        call.name(), call.function(), call.arguments(), distinct || call.distinct(), condition);
  }

  /**
   * Binds a function so that it needs neither a filter nor distinct arguments, as a window does.
   */
  public static Aggregation bindUnaided(Arguments arguments) {
    Aggregation call = bind(arguments);
    Expression filter = call.filter();
    if (filter != null) {
      return of(
          call.name(),
          call.function(),
          Conditionals.caseWhen(List.of(filter, Literal.TRUE, new Literal(null, Type.BOOLEAN))));
    }
    return call.distinct()
        ? of(APPROX_COUNT_DISTINCT, Gatherings.setSize(arguments.get(0).type()), arguments.get(0))
        : call;
  }

  private static Aggregation bind(Arguments arguments) {
    String name = arguments.function();
    return switch (name) {
      case "count" -> new Aggregation(name, Count.FUNCTION, arguments.all(), false, null);
      case "count_if" ->
          new Aggregation(
              "count", Count.FUNCTION, List.of(), false, arguments.count(1, 1).as(0, Type.BOOLEAN));
      case APPROX_COUNT_DISTINCT ->
          new Aggregation(
              "count", Count.FUNCTION, List.of(arguments.count(1, 2).ordered(0)), true, null);
      case "sum" -> total(arguments.count(1, 1), false);
      case "avg", "mean" -> total(arguments.count(1, 1), true);
      case "min" -> extreme(name, arguments.count(1, 1).ordered(0), -1);
      case "max" -> extreme(name, arguments.count(1, 1).ordered(0), 1);
      case "bool_and", "every" -> extreme("min", arguments.count(1, 1).as(0, Type.BOOLEAN), -1);
      case "bool_or", "some", "any" -> extreme("max", arguments.count(1, 1).as(0, Type.BOOLEAN), 1);
      case "min_by" -> extremeBy(arguments.count(2, 2), -1);
      case "max_by" -> extremeBy(arguments.count(2, 2), 1);
      case "first", "first_value", "any_value" -> positional("first", arguments, Picks.Rule.FIRST);
      case "last", "last_value" -> positional("last", arguments, Picks.Rule.LAST);

      case "collect_list", "array_agg" ->
          of(name, Gatherings.list(arguments.count(1, 1).get(0).type()), arguments.get(0));
      case "collect_set" ->
          of(name, Gatherings.set(arguments.count(1, 1).ordered(0).type()), arguments.get(0));
      case "mode" ->
          of(name, Gatherings.mode(arguments.count(1, 2).ordered(0).type()), arguments.get(0));
      case "median" ->
          Percentiles.exact(
              new Arguments(
                  name, List.of(arguments.count(1, 1).get(0), Literal.of(0.5)), arguments.zone()));
      case "percentile" -> Percentiles.exact(arguments.count(2, 2));
      case "percentile_approx", "approx_percentile" ->
          Percentiles.approximate(arguments.count(2, 3));
      case "std", "stddev" -> moments(arguments, Moments.Measure.STDDEV_SAMP);
      case "variance" -> moments(arguments, Moments.Measure.VAR_SAMP);
      case "stddev_pop",
          "stddev_samp",
          "var_pop",
          "var_samp",
          "skewness",
          "kurtosis",
          "covar_pop",
          "covar_samp",
          "corr" ->
          moments(arguments, Moments.Measure.valueOf(name.toUpperCase(Locale.ROOT)));
      default ->
          throw new AnalysisFailure(
              "There is no aggregate function " + name + "." + Names.suggestion(name, NAMES));
    };
  }

  private static Aggregation total(Arguments arguments, boolean averages) {
    String name = averages ? "avg" : "sum";
    Type input = arguments.get(0).type();
    Type exact =
        switch (input.kind()) {
          case DECIMAL ->
              averages
                  ? Decimals.bounded(
                      input.precision() + MORE_DIGITS_OF_AVERAGE,
                      input.scale() + MORE_DIGITS_OF_AVERAGE)
                  : Decimals.bounded(input.precision() + MORE_DIGITS_OF_SUM, input.scale());
          case BYTE, SHORT, INT, LONG -> averages ? null : Type.LONG;
          case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> input;
          default -> null;
        };
    return exact == null
        ? of(name, DoubleTotal.function(averages), arguments.as(0, Type.DOUBLE))
        : of(name, ExactTotal.function(input, exact, averages), arguments.get(0));
  }

  private static Aggregation extreme(String name, Expression value, int sign) {
    return of(name, Picks.extreme(value.type(), sign), value);
  }

  private static Aggregation extremeBy(Arguments arguments, int sign) {
    return of(
        arguments.function(),
        Picks.extremeBy(arguments.get(0).type(), arguments.ordered(1).type(), sign),
        arguments.get(0),
        arguments.get(1));
  }

  private static Aggregation positional(String name, Arguments arguments, Picks.Rule rule) {
    boolean ignoreNulls = arguments.count(1, 2).flag(1);
    return of(
        ignoreNulls ? name + " not null" : name,
        Picks.positional(arguments.get(0).type(), rule, ignoreNulls),
        arguments.get(0));
  }

  private static Aggregation moments(Arguments arguments, Moments.Measure measure) {
    arguments.count(measure.variables, measure.variables);
    return of(
        arguments.function(),
        Moments.function(measure),
        IntStream.range(0, measure.variables)
            .mapToObj(index -> arguments.as(index, Type.DOUBLE))
            .toArray(Expression[]::new));
  }

  private static Aggregation of(String name, AggregateFunction function, Expression... arguments) {
    return new Aggregation(name, function, List.of(arguments), false, null);
  }
}
