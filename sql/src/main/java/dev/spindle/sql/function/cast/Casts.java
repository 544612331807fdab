package dev.spindle.sql.function.cast;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.function.value.Parsers;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.NestedVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Casts as ANSI SQL has them: a value that does not fit its new type is an error. */
public final class Casts {
  private Casts() {}

  public static Expression cast(Expression value, Type to, ZoneId zone) {
    return bind(value, to, zone, false);
  }

  /** Yields null where {@link #cast} fails. */
  public static Expression tryCast(Expression value, Type to, ZoneId zone) {
    return bind(value, to, zone, true);
  }

  /** The text of a value in a table on the screen, which is never null. */
  public static Expression show(Expression value, ZoneId zone) {
    ValueFormatter formatter = Formatters.forShow(value.type(), zone);
    Kernel kernel =
        Kernels.toBytesWithNulls(
            (in, out) -> {
              if (in.isNull(0)) {
                Utf8.write("NULL", out);
              } else {
                formatter.write(in.vector(0), in.row(), out);
              }
            });
    return new Call("show", List.of(value), Type.STRING, false, kernel).varying(zone.getId());
  }

  public static boolean canCast(Type from, Type to) {
    if (from.kind() == Kind.NULL || to.kind() == Kind.STRING) {
      return true;
    } else if (from.layout() == Layout.NESTED) {
      return from.kind() == to.kind()
          && from.fields().size() == to.fields().size()
          && IntStream.range(0, from.fields().size())
              .allMatch(index -> canCast(from.part(index), to.part(index)));
    } else if (from.kind() == to.kind()) {
      return true;
    } else if (from.kind() == Kind.STRING) {
      return to.isNumeric()
          || Coercion.isDatetime(to)
          || to.kind() == Kind.BOOLEAN
          || to.kind() == Kind.BINARY;
    } else if (from.isNumeric() || to.isNumeric()) {
      Type other = from.isNumeric() ? to : from;
      return other.isNumeric() || other.kind() == Kind.BOOLEAN || other.kind() == Kind.TIMESTAMP;
    }
    return Coercion.isDatetime(from) && Coercion.isDatetime(to);
  }

  /** Whether a schema shows the result as nullable even if the value is not. */
  static boolean addsNulls(Type from, Type to) {
    if (from.equals(to) || to.kind() == Kind.STRING || to.kind() == Kind.BINARY) {
      return false;
    } else if (from.kind() == Kind.STRING) {
      return true;
    } else if (to.kind() == Kind.DECIMAL) {
      return !NumberCasts.alwaysFits(from, to);
    }
    return (from.layout() == Layout.DOUBLE && (to.isIntegral() || to.kind() == Kind.TIMESTAMP))
        || (from.kind() == Kind.DECIMAL && to.isIntegral())
        || (from.kind() == Kind.TIMESTAMP && to.isIntegral() && to.kind() != Kind.LONG);
  }

  private static Expression bind(Expression value, Type to, ZoneId zone, boolean lenient) {
    Type from = value.type();
    if (from.equals(to)) {
      return value;
    } else if (to.isIntegral()
        && from.kind() == Kind.DAY_TIME_INTERVAL
        && isDifferenceOfTimes(value)) {
      long unit =
          ((Call) value).arguments().get(0).type().kind() == Kind.DATE ? Dates.DAY : Dates.SECOND;
      return bind(
          new Call(
              "whole_units",
              List.of(value, Literal.of(unit)),
              Type.LONG,
              value.nullable(),
              Kernels.ofLongs((micros, length) -> micros / length)),
          to,
          zone,
          lenient);
    } else if (!canCast(from, to)) {
      throw new AnalysisFailure("Cannot cast " + from + " to " + to + "." + remedy(from, to));
    }
    boolean nullable = value.nullable() || lenient || addsNulls(from, to);
    Kernel kernel = kernel(from, to, zone, lenient);
    return Kernels.fold(
        new Call(lenient ? "try_cast" : "cast", List.of(value), to, nullable, kernel)
            .varying(zone.getId()));
  }

  /** As a number, an interval counts days if it lies between dates. Its type does not tell. */
  private static boolean isDifferenceOfTimes(Expression interval) {
    return interval instanceof Call call
        && call.name().equals("-")
        && Coercion.isDatetime(call.arguments().get(0).type());
  }

  private static String remedy(Type from, Type to) {
    if (from.kind() == Kind.DATE && to.isNumeric()) {
      return " Use unix_date for the days since 1970.";
    }
    return Coercion.isInterval(from) && to.isNumeric()
        ? " Use datediff, timestampdiff or extract to count its units."
        : "";
  }

  private static Kernel kernel(Type from, Type to, ZoneId zone, boolean lenient) {
    if (from.kind() == Kind.NULL) {
      return Kernels.toObject(to, in -> null);
    } else if (keepsValues(from, to)) {
      return (arguments, batch) -> arguments.get(0).evaluate(batch);
    } else if (to.kind() == Kind.STRING) {
      ValueFormatter formatter = Formatters.of(from, zone);
      return Kernels.toBytes((in, out) -> formatter.write(in.vector(0), in.row(), out));
    } else if (from.layout() == Layout.NESTED) {
      return nested(from, to, zone, lenient);
    }
    Misfit misfit = new Misfit(from, to, zone, lenient);
    if (from.kind() == Kind.STRING) {
      ValueParser parser = Parsers.of(to, zone);
      return Kernels.toBuilder(
          to,
          (in, out) -> {
            if (!parser.parse(in.data(0), in.start(0), in.length(0), out)) {
              misfit.add(in, out);
            }
          });
    } else if (Coercion.isDatetime(from) && Coercion.isDatetime(to)) {
      return datetime(from, to, zone);
    }
    return NumberCasts.kernel(from, to, misfit);
  }

  private static boolean keepsValues(Type from, Type to) {
    if (from.layout() != to.layout()) {
      return false;
    } else if (from.layout() == Layout.NESTED) {
      return IntStream.range(0, from.fields().size())
          .allMatch(index -> keepsValues(from.part(index), to.part(index)));
    } else if (to.kind() == Kind.DECIMAL) {
      return from.scale() == to.scale() && NumberCasts.alwaysFits(from, to);
    }
    return from.equals(to)
        || from.layout() == Layout.BYTES
        || to.kind() == Kind.DOUBLE
        || (to.isIntegral()
            && (from.kind() == Kind.BOOLEAN
                || (from.isIntegral() && Integers.max(from) <= Integers.max(to))));
  }

  private static Kernel datetime(Type from, Type to, ZoneId session) {
    Zone source = Zone.of(from, session);
    Zone target = Zone.of(to, session);
    if (from.kind() == Kind.DATE) {
      return Kernels.ofLong(target::startOf);
    }
    return to.kind() == Kind.DATE
        ? Kernels.ofLong(source::dayOf)
        : Kernels.ofLong(micros -> target.toInstant(source.toLocal(micros)));
  }

  /** Lays each field's values in all rows end to end, and casts them as one column. */
  private static Kernel nested(Type from, Type to, ZoneId zone, boolean lenient) {
    int width = from.fields().size();
    List<Kernel> kernels = new ArrayList<>();
    for (int field = 0; field < width; field++) {
      kernels.add(
          kernel(
              from.part(field),
              to.part(field),
              zone,
              lenient && (from.kind() != Kind.MAP || field == 1)));
    }
    return (arguments, batch) -> {
      NestedVector input = (NestedVector) arguments.get(0).evaluate(batch);
      @Nullable Object[][] results = new Object[batch.size()][];
      for (int row = 0; row < results.length; row++) {
        results[row] = new Object[input.isNull(row) ? 0 : input.parts(row).length];
      }
      for (int field = 0; field < width; field++) {
        VectorBuilder flat = VectorBuilder.of(from.part(field).layout(), batch.size());
        for (int row = 0; row < results.length; row++) {
          for (int part = field; part < results[row].length; part += width) {
            flat.add(input.parts(row)[part]);
          }
        }
        Vector converted =
            Kernels.run(
                kernels.get(field), List.of(from.part(field)), List.of(flat.build()), flat.size());
        int next = 0;
        for (@Nullable Object[] result : results) {
          for (int part = field; part < result.length; part += width) {
            result[part] = converted.get(next++);
          }
        }
      }
      return new NestedVector(results, input.nulls());
    };
  }
}
