package dev.spindle.sql.encoder;

import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.syntax.JavaValues;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BytesBuilder;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleBuilder;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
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
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** Numbers, text, dates and times. */
final class ScalarConverter extends Converter {
  private static final long serialVersionUID = 1;
  private static final List<Kind> WIDENING =
      List.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE);

  private final Kind kind;

  ScalarConverter(Type type, Class<?> javaClass) {
    super(type, javaClass);
    this.kind = type.kind();
  }

  @Override
  public void read(Vector values, int rows, @Nullable Object[] out) {
    if (values instanceof LongVector longs) {
      long[] numbers = longs.values();
      for (int row = 0; row < rows; row++) {
        out[row] = longs.isNull(row) ? null : fromLong(numbers[row]);
      }
    } else if (values instanceof BytesVector texts && kind == Kind.STRING) {
      for (int row = 0; row < rows; row++) {
        out[row] = texts.isNull(row) ? null : texts.text(row);
      }
    } else if (values instanceof DoubleVector && kind == Kind.DOUBLE) {
      for (int row = 0; row < rows; row++) {
        out[row] = values.get(row);
      }
    } else {
      super.read(values, rows, out);
    }
  }

  @Override
  void write(Object value, VectorBuilder out) {
    switch (kind) {
      case STRING -> ((BytesBuilder) out).addText(text(value));
      case DOUBLE -> ((DoubleBuilder) out).addDouble((Double) value);
      case FLOAT, BINARY, DECIMAL -> out.add(box(value));
      default -> ((LongBuilder) out).addLong(toLong(value));
    }
  }

  @Override
  Object box(Object value) {
    return switch (kind) {
      case STRING -> text(value).getBytes(StandardCharsets.UTF_8);
      case BINARY -> ((byte[]) value).clone();
      case DOUBLE -> Double.class.cast(value);
      case FLOAT -> Double.valueOf((Float) value);
      case DECIMAL -> decimal(value);
      default -> Long.valueOf(toLong(value));
    };
  }

  @Override
  Object unbox(Object boxed) {
    return switch (kind) {
      case STRING -> new String((byte[]) boxed, StandardCharsets.UTF_8);
      case BINARY -> ((byte[]) boxed).clone();
      case DOUBLE -> boxed;
      case FLOAT -> Float.valueOf(((Double) boxed).floatValue());
      default ->
          boxed instanceof BigInteger unscaled
              ? fromDecimal(new BigDecimal(unscaled, type().scale()))
              : fromLong((Long) boxed);
    };
  }

  @Override
  Converter reading(Type actual, String path) {
    if (actual.kind() == Kind.DECIMAL && javaClass() == BigDecimal.class) {
      return new ScalarConverter(actual, BigDecimal.class);
    }
    boolean safe =
        actual.equals(type())
            || actual.kind() == Kind.NULL
            || switch (kind) {
              case STRING -> actual.layout() != Layout.NESTED;
              case DECIMAL -> Coercion.isLossless(actual, type());
              case TIMESTAMP, TIMESTAMP_NTZ -> Coercion.isDatetime(actual);
              default ->
                  WIDENING.contains(actual.kind())
                      && WIDENING.indexOf(actual.kind()) < WIDENING.indexOf(kind);
            };
    if (!safe) {
      throw cannotRead(actual, path);
    }
    return this;
  }

  private static String text(Object value) {
    return value instanceof Character letter ? letter.toString() : (String) value;
  }

  private long toLong(Object value) {
    return switch (kind) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case BYTE -> (Byte) value;
      case SHORT -> (Short) value;
      case INT -> (Integer) value;
      case LONG -> (Long) value;
      case DATE -> JavaValues.days(value);
      case TIMESTAMP ->
          JavaValues.micros(value instanceof Timestamp ? value : Instant.class.cast(value));
      case TIMESTAMP_NTZ -> JavaValues.micros(LocalDateTime.class.cast(value));
      case DAY_TIME_INTERVAL -> JavaValues.micros(Duration.class.cast(value));
      case YEAR_MONTH_INTERVAL -> ((Period) value).toTotalMonths();
      default -> throw new ClassCastException(value.getClass().getName() + " is not null");
    };
  }

  private Object fromLong(long value) {
    return switch (kind) {
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case BYTE -> Byte.valueOf((byte) value);
      case SHORT -> Short.valueOf((short) value);
      case INT -> Integer.valueOf((int) value);
      case DECIMAL -> fromDecimal(BigDecimal.valueOf(value, type().scale()));
      case DATE ->
          javaClass() == Date.class
              ? Date.valueOf(LocalDate.ofEpochDay(value))
              : LocalDate.ofEpochDay(value);
      case TIMESTAMP ->
          javaClass() == Timestamp.class ? JavaValues.timestamp(value) : JavaValues.instant(value);
      case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(JavaValues.instant(value), ZoneOffset.UTC);
      case DAY_TIME_INTERVAL -> Duration.of(value, ChronoUnit.MICROS);
      case YEAR_MONTH_INTERVAL -> Period.ofMonths((int) value).normalized();
      default -> Long.valueOf(value);
    };
  }

  private Object fromDecimal(BigDecimal value) {
    return javaClass() == BigInteger.class ? value.toBigInteger() : value;
  }

  private Object decimal(Object value) {
    BigDecimal number =
        value instanceof BigInteger whole
            ? new BigDecimal(whole)
            : value instanceof Decimal wrapped
                ? wrapped.toJavaBigDecimal()
                : value instanceof scala.math.BigDecimal wrapped
                    ? wrapped.bigDecimal()
                    : (BigDecimal) value;
    Object boxed = Decimals.box(number, type());
    if (boxed == null) {
      throw new ArithmeticException(
          number + " does not fit " + type() + ". Give the column more digits.");
    }
    return boxed;
  }
}
