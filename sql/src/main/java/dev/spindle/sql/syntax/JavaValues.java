package dev.spindle.sql.syntax;

import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** What Java's values are in a column. */
public final class JavaValues {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1000;

  /**
   * Before 1900, {@link Timestamp} has another calendar and other zone offsets than {@link
   * Instant}. Such values keep the date and time that they show.
   */
  private static final long MODERN_MILLIS = -2_208_902_400_000L;

  private JavaValues() {}

  /** The type that stands for a class of single values, or null if there is none. */
  public static @Nullable Type typeOf(Class<?> type) {
    return switch (type.getName()) {
      case "boolean", "java.lang.Boolean" -> Type.BOOLEAN;
      case "byte", "java.lang.Byte" -> Type.BYTE;
      case "short", "java.lang.Short" -> Type.SHORT;
      case "int", "java.lang.Integer" -> Type.INT;
      case "long", "java.lang.Long" -> Type.LONG;
      case "float", "java.lang.Float" -> Type.FLOAT;
      case "double", "java.lang.Double" -> Type.DOUBLE;
      case "java.lang.String" -> Type.STRING;
      case "[B" -> Type.BINARY;
      case "java.math.BigDecimal" -> Type.decimal(Type.MAX_PRECISION, 18);
      case "java.math.BigInteger" -> Type.decimal(Type.MAX_PRECISION, 0);
      case "java.sql.Date", "java.time.LocalDate" -> Type.DATE;
      case "java.sql.Timestamp", "java.time.Instant" -> Type.TIMESTAMP;
      case "java.time.LocalDateTime" -> Type.TIMESTAMP_NTZ;
      case "java.time.Duration" -> Type.DAY_TIME_INTERVAL;
      case "java.time.Period" -> Type.YEAR_MONTH_INTERVAL;
      default -> null;
    };
  }

  public static Literal literal(@Nullable Object value) {
    if (value == null) {
      return new Literal(null, Type.NULL);
    } else if (value instanceof BigDecimal number) {
      return decimal(number);
    } else if (value instanceof scala.math.BigDecimal number) {
      return decimal(number.bigDecimal());
    } else if (value instanceof Character letter) {
      return Literal.of(letter.toString());
    } else if (value instanceof scala.collection.mutable.ArraySeq<?> items) {
      return literal(items.array());
    }
    Type type = typeOf(value.getClass());
    if (type != null && type.kind() != Kind.DECIMAL) {
      return new Literal(boxed(value, type), type);
    }
    Type element = value.getClass().isArray() ? typeOf(value.getClass().getComponentType()) : null;
    if (element == null || element.kind() == Kind.DECIMAL) {
      throw new AnalysisFailure(
          "A "
              + value.getClass().getName()
              + " cannot be a literal. Pass a number, string, date, time or an array of them; for isin, pass a collection to isInCollection.");
    }
    @Nullable Object[] items = new Object[Array.getLength(value)];
    for (int index = 0; index < items.length; index++) {
      items[index] = literal(Array.get(value, index)).value();
    }
    return new Literal(items, Type.array(element, true));
  }

  public static long days(Object date) {
    return (date instanceof Date old ? old.toLocalDate() : (LocalDate) date).toEpochDay();
  }

  /** Of a {@link Timestamp}, an {@link Instant}, a {@link LocalDateTime} or a {@link Duration}. */
  @SuppressWarnings({
    "JavaUtilDate",
    "JavaInstantGetSecondsGetNano",
    "JavaDurationGetSecondsGetNano",
    "JavaLocalDateTimeGetNano"
  })
  public static long micros(Object time) {
    if (time instanceof Timestamp old) {
      long millis = old.getTime();
      return millis >= MODERN_MILLIS
          ? micros(Math.floorDiv(millis, 1000), old.getNanos())
          : micros(old.toLocalDateTime().atZone(ZoneId.systemDefault()).toInstant());
    } else if (time instanceof LocalDateTime local) {
      return micros(local.toEpochSecond(ZoneOffset.UTC), local.getNano());
    } else if (time instanceof Duration duration) {
      return micros(duration.getSeconds(), duration.getNano());
    }
    Instant instant = (Instant) time;
    return micros(instant.getEpochSecond(), instant.getNano());
  }

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND),
        Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO);
  }

  public static Timestamp timestamp(long micros) {
    return micros / 1000 >= MODERN_MILLIS
        ? Timestamp.from(instant(micros))
        : Timestamp.valueOf(LocalDateTime.ofInstant(instant(micros), ZoneId.systemDefault()));
  }

  private static long micros(long seconds, int nanos) {
    return Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), nanos / NANOS_PER_MICRO);
  }

  private static Object boxed(Object value, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Long.valueOf((Boolean) value ? 1 : 0);
      case FLOAT, DOUBLE -> Double.valueOf(((Number) value).doubleValue());
      case STRING -> ((String) value).getBytes(StandardCharsets.UTF_8);
      case BINARY -> ((byte[]) value).clone();
      case DATE -> Long.valueOf(days(value));
      case TIMESTAMP, TIMESTAMP_NTZ, DAY_TIME_INTERVAL -> Long.valueOf(micros(value));
      case YEAR_MONTH_INTERVAL -> Long.valueOf(((Period) value).toTotalMonths());
      default -> Long.valueOf(((Number) value).longValue());
    };
  }

  private static Literal decimal(BigDecimal given) {
    int scale = Math.max(given.scale(), 0);
    long digits = Math.max((long) given.precision() - given.scale() + scale, scale);
    if (digits > Type.MAX_PRECISION) {
      throw new AnalysisFailure(
          "The literal " + given + " has over 38 digits. Round it, or use a double.");
    }
    Type type = Type.decimal((int) digits, scale);
    BigInteger unscaled = given.setScale(scale).unscaledValue();
    return new Literal(
        type.layout() == Layout.WIDE ? unscaled : Long.valueOf(unscaled.longValue()), type);
  }
}
