package dev.spindle.sql.window;

import dev.spindle.sql.aggregate.AggregateFunction;
import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.aggregate.Arguments;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds window functions by their names in SQL. */
public final class WindowFunctions {
  private static final Set<String> NAMES =
      Set.of(
          "cume_dist",
          "dense_rank",
          "lag",
          "lead",
          "nth_value",
          "ntile",
          "percent_rank",
          "rank",
          "row_number");

  private WindowFunctions() {}

  /** Those that are not aggregate functions, which serve over windows too. */
  public static Set<String> names() {
    return NAMES;
  }

  public static boolean exists(String name) {
    return NAMES.contains(name.toLowerCase(Locale.ROOT));
  }

  /** The frame is null where the window names none. */
  public static WindowCall bind(
      String name,
      List<Expression> given,
      List<SortKey> orderBy,
      @Nullable WindowFrame frame,
      ZoneId zone) {
    Arguments arguments = new Arguments(name.toLowerCase(Locale.ROOT), given, zone);
    if (exists(name) && orderBy.isEmpty()) {
      throw new AnalysisFailure(
          name + " needs a window that is ordered. Add orderBy, or ORDER BY.");
    }
    Frames frames =
        new Frames(frame == null ? WindowFrame.standard(!orderBy.isEmpty()) : frame, orderBy, zone);
    return switch (arguments.function()) {
      case "row_number" -> withoutArguments(arguments, Ranks.rowNumber());
      case "rank" -> withoutArguments(arguments, Ranks.rank());
      case "dense_rank" -> withoutArguments(arguments, Ranks.denseRank());
      case "percent_rank" -> withoutArguments(arguments, Ranks.percentRank());
      case "cume_dist" -> withoutArguments(arguments, Ranks.cumeDist());
      case "ntile" -> Ranks.ntile(arguments.count(0, 1).positive(0, 1));
      case "lag" -> shifted(arguments.count(1, 4), -1);
      case "lead" -> shifted(arguments.count(1, 4), 1);
      case "nth_value" -> nth(arguments.count(2, 3), frames);
      default -> aggregate(AggregateFunctions.bindUnaided(arguments), frames);
    };
  }

  private static WindowCall withoutArguments(Arguments arguments, WindowCall call) {
    arguments.count(0, 0);
    return call;
  }

  private static WindowCall shifted(Arguments arguments, int direction) {
    Type type = arguments.get(0).type();
    long offset = direction * arguments.number(1, 1);
    boolean ignoreNulls = arguments.flag(3);
    Expression otherwise =
        arguments.all().size() > 2 ? arguments.as(2, type) : new Literal(null, type);
    return new WindowCall(
        "lead " + offset + (ignoreNulls ? " not null" : ""),
        Lookups.shifted(type, offset, ignoreNulls),
        List.of(arguments.get(0), otherwise),
        type,
        arguments.get(0).nullable() || otherwise.nullable());
  }

  private static WindowCall nth(Arguments arguments, Frames frames) {
    Type type = arguments.get(0).type();
    long n = arguments.positive(1, 1);
    boolean ignoreNulls = arguments.flag(2);
    List<Expression> all = new ArrayList<>(List.of(arguments.get(0), new Literal(null, type)));
    WindowFunction function = Lookups.nth(type, n, ignoreNulls, frames.start(all), frames.end(all));
    return new WindowCall(
        "value " + n + (ignoreNulls ? " not null " : " ") + frames,
        function,
        List.copyOf(all),
        type,
        true);
  }

  private static WindowCall aggregate(Aggregation call, Frames frames) {
    List<Expression> all = new ArrayList<>(call.arguments());
    int own = all.size();
    Edge start = frames.start(all);
    Edge end = frames.end(all);
    AggregateFunction function = call.function();
    return new WindowCall(
        call.name() + " " + frames,
        arguments -> new Framed(function, own, start, end, arguments),
        List.copyOf(all),
        call.type(),
        call.nullable());
  }
}
