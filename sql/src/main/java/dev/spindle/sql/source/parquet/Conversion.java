package dev.spindle.sql.source.parquet;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.WideBuilder;
import dev.spindle.sql.vector.WideVector;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Turns values as {@link PlainValues} gives them into those of a table's type. It keeps their
 * order, so it serves for statistics too.
 */
interface Conversion {
  Conversion NONE = (values, count) -> values;

  /** There are no nulls among the values. */
  Vector apply(Vector values, int count);

  /** Returns nothing if a column of the type {@code own} cannot be read as {@code wanted}. */
  static Optional<Conversion> of(
      PrimitiveType stored, Type own, Type wanted, OldCalendar calendar) {
    Conversion decoding = decoding(stored, own, calendar);
    if (own.equals(wanted) || own.equals(Type.NULL) || isRelabelled(own.kind(), wanted.kind())) {
      return Optional.of(decoding);
    } else if (!isWidened(own, wanted)) {
      return Optional.empty();
    }
    Expression cast = Casts.cast(new ColumnRef(0, own), wanted, ZoneOffset.UTC);
    return Optional.of(
        (values, count) -> cast.evaluate(Batch.of(List.of(decoding.apply(values, count)), count)));
  }

  private static boolean isRelabelled(Kind own, Kind wanted) {
    return switch (own) {
      case STRING, BINARY -> wanted == Kind.STRING || wanted == Kind.BINARY;
      case TIMESTAMP, TIMESTAMP_NTZ -> wanted == Kind.TIMESTAMP || wanted == Kind.TIMESTAMP_NTZ;
      case INT -> wanted == Kind.DATE || wanted == Kind.YEAR_MONTH_INTERVAL;
      case LONG -> wanted == Kind.DAY_TIME_INTERVAL;
      default -> false;
    };
  }

  /** The casts that are exact or fail. */
  private static boolean isWidened(Type own, Type wanted) {
    return switch (own.kind()) {
      case BYTE, SHORT, INT -> wanted.isNumeric() && wanted.kind() != Kind.FLOAT;
      case LONG -> wanted.isIntegral() || wanted.kind() == Kind.DECIMAL;
      case FLOAT -> wanted.kind() == Kind.DOUBLE;
      case DECIMAL -> wanted.kind() == Kind.DECIMAL && wanted.scale() >= own.scale();
      case DATE -> wanted.kind() == Kind.TIMESTAMP_NTZ;
      default -> false;
    };
  }

  private static Conversion decoding(PrimitiveType stored, Type own, OldCalendar calendar) {
    LogicalTypeAnnotation annotation = stored.getLogicalTypeAnnotation();
    if (annotation instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
      return own.kind() == Kind.DECIMAL
          ? Conversion::unsignedLongs
          : each(value -> Integer.toUnsignedLong((int) value));
    } else if (own.kind() == Kind.DECIMAL) {
      return PlainValues.holdsBytes(stored)
          ? (values, count) -> decimals((BytesVector) values, count, own)
          : (values, count) -> Decimals.vector(own, ((LongVector) values).values(), null);
    } else if (own.kind() == Kind.DATE && calendar.inDates()) {
      return each(OldCalendar::day);
    } else if (stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96 && calendar.inInt96()) {
      return each(calendar::micros);
    } else if (annotation instanceof TimestampLogicalTypeAnnotation time) {
      Conversion toMicros =
          switch (time.getUnit()) {
            case MILLIS -> each(millis -> Math.multiplyExact(millis, 1000));
            case MICROS -> NONE;
            case NANOS -> each(Conversion::wholeMicros);
          };
      return calendar.inDates() && time.isAdjustedToUTC()
          ? (values, count) -> each(calendar::micros).apply(toMicros.apply(values, count), count)
          : toMicros;
    }
    return NONE;
  }

  private static Conversion each(LongUnaryOperator function) {
    return (values, count) ->
        new LongVector(
            Arrays.stream(((LongVector) values).values(), 0, count).map(function).toArray(), null);
  }

  private static long wholeMicros(long nanos) {
    if (nanos % PlainValues.NANOS_PER_MICRO != 0) {
      throw new ArithmeticException(
          "it has nanoseconds, and a timestamp holds only microseconds. Write the file with microseconds, or leave the column out.");
    }
    return nanos / PlainValues.NANOS_PER_MICRO;
  }

  private static Vector unsignedLongs(Vector values, int count) {
    WideBuilder wide = new WideBuilder(count);
    for (int row = 0; row < count; row++) {
      long value = ((LongVector) values).values()[row];
      if (value >= 0) {
        wide.addLong(value);
      } else {
        wide.addUnscaled(BigInteger.valueOf(value & Long.MAX_VALUE).setBit(Long.SIZE - 1));
      }
    }
    return wide.build();
  }

  /** The bytes are a two's complement, most significant first. */
  private static Vector decimals(BytesVector values, int count, Type type) {
    byte[] data = values.data();
    long[] small = new long[count];
    @Nullable BigInteger[] large = null;
    for (int row = 0; row < count; row++) {
      int start = values.starts()[row];
      int end = start + values.lengths()[row];
      long value = start == end ? 0 : data[start] >> Byte.SIZE;
      boolean fits = true;
      for (int at = start; at < end; at++) {
        fits &= (value << Byte.SIZE) >> Byte.SIZE == value;
        value = (value << Byte.SIZE) | Byte.toUnsignedLong(data[at]);
      }
      small[row] = value;
      if (!fits) {
        large = large == null ? new BigInteger[count] : large;
        large[row] = new BigInteger(data, start, end - start);
      }
    }
    if (large != null && type.layout() != Layout.WIDE) {
      throw new ArithmeticException("a value is too large for its type, " + type + ".");
    }
    return large == null ? Decimals.vector(type, small, null) : new WideVector(small, large, null);
  }
}
