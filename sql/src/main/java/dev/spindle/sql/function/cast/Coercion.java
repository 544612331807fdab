package dev.spindle.sql.function.cast;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The casts that happen without being asked for. */
public final class Coercion {
  private Coercion() {}

  /** The type that all these become in a union or a choice. That of no types is void. */
  public static Optional<Type> commonType(List<Type> types) {
    Type common = Type.NULL;
    for (Type type : types) {
      common = wider(common, type);
      if (common == null) {
        return Optional.empty();
      }
    }
    return Optional.of(common);
  }

  /** Casts the values to their common type. {@code what} names their user in the error. */
  public static List<Expression> unify(String what, List<Expression> values, ZoneId zone) {
    List<Type> types = Expression.types(values);
    Type common =
        commonType(types)
            .orElseThrow(
                () ->
                    new AnalysisFailure(
                        "`"
                            + what
                            + "` needs values of one type, but got "
                            + types
                            + ". Cast them to one type."));
    return values.stream().map(value -> Casts.cast(value, common, zone)).toList();
  }

  /** The value as an argument of the expected type, if it may serve as one. */
  public static Optional<Expression> implicitCast(Expression value, Type expected, ZoneId zone) {
    return isImplicit(value.type(), expected)
        ? Optional.of(Casts.cast(value, expected, zone))
        : Optional.empty();
  }

  public static boolean isDatetime(Type type) {
    return type.kind() == Kind.DATE
        || type.kind() == Kind.TIMESTAMP
        || type.kind() == Kind.TIMESTAMP_NTZ;
  }

  public static boolean isInterval(Type type) {
    return type.kind() == Kind.YEAR_MONTH_INTERVAL || type.kind() == Kind.DAY_TIME_INTERVAL;
  }

  /** Whether a cast keeps all values apart and in order, so that comparisons can do without it. */
  public static boolean isLossless(Type from, Type to) {
    return switch (to.kind()) {
      case SHORT, INT, LONG -> from.isIntegral() && Integers.max(from) <= Integers.max(to);
      case DECIMAL -> NumberCasts.alwaysFits(from, to);
      case DOUBLE ->
          from.kind() == Kind.FLOAT
              || (from.isIntegral() && from.kind() != Kind.LONG)
              || (from.kind() == Kind.DECIMAL && from.precision() <= 15);
      case TIMESTAMP, TIMESTAMP_NTZ -> from.kind() == Kind.DATE;
      default -> false;
    };
  }

  private static boolean isImplicit(Type from, Type to) {
    if (from.kind() == Kind.NULL || from.equals(to)) {
      return true;
    } else if (from.layout() == Layout.NESTED) {
      return from.kind() == to.kind()
          && from.fields().size() == to.fields().size()
          && IntStream.range(0, from.fields().size())
              .allMatch(index -> isImplicit(from.part(index), to.part(index)));
    } else if (from.kind() == Kind.STRING || to.kind() == Kind.STRING) {
      return Casts.canCast(from, to);
    }
    return (from.isNumeric() && to.isNumeric()) || (isDatetime(from) && isDatetime(to));
  }

  private static @Nullable Type wider(Type first, Type second) {
    if (first.equals(second) || second.kind() == Kind.NULL) {
      return first;
    } else if (first.kind() == Kind.NULL) {
      return second;
    } else if (first.kind() == Kind.STRING || second.kind() == Kind.STRING) {
      Type other = first.kind() == Kind.STRING ? second : first;
      if (other.isNumeric()) {
        return other.isIntegral() ? Type.LONG : Type.DOUBLE;
      }
      return Casts.canCast(Type.STRING, other) ? other : null;
    } else if (first.isNumeric() && second.isNumeric()) {
      return widerNumber(first, second);
    } else if (isDatetime(first) && isDatetime(second)) {
      return first.kind() == Kind.TIMESTAMP || second.kind() == Kind.TIMESTAMP
          ? Type.TIMESTAMP
          : Type.TIMESTAMP_NTZ;
    }
    return first.kind() == second.kind() && first.fields().size() == second.fields().size()
        ? widerParts(first, second)
        : null;
  }

  private static Type widerNumber(Type first, Type second) {
    if (first.layout() == Layout.DOUBLE || second.layout() == Layout.DOUBLE) {
      return Type.DOUBLE;
    } else if (first.isIntegral() && second.isIntegral()) {
      return Integers.max(first) > Integers.max(second) ? first : second;
    }
    Type left = Decimals.holding(first);
    Type right = Decimals.holding(second);
    int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    int scale = Math.min(Math.max(left.scale(), right.scale()), Type.MAX_PRECISION - whole);
    return Type.decimal(whole + scale, scale);
  }

  private static @Nullable Type widerParts(Type first, Type second) {
    List<Field> fields = new ArrayList<>();
    for (int index = 0; index < first.fields().size(); index++) {
      Field left = first.fields().get(index);
      Field right = second.fields().get(index);
      Type type = wider(left.type(), right.type());
      if (type == null || !left.name().equalsIgnoreCase(right.name())) {
        return null;
      }
      boolean addsNulls = Casts.addsNulls(left.type(), type) || Casts.addsNulls(right.type(), type);
      if (addsNulls && first.kind() == Kind.MAP && index == 0) {
        return null;
      }
      fields.add(new Field(left.name(), type, left.nullable() || right.nullable() || addsNulls));
    }
    return new Type(first.kind(), 0, 0, fields);
  }
}
