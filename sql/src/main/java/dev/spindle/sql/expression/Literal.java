package dev.spindle.sql.expression;

import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A constant. */
public final class Literal implements Expression {
  public static final Literal TRUE = new Literal(1L, Type.BOOLEAN);
  public static final Literal FALSE = new Literal(0L, Type.BOOLEAN);

  private record Repeated(Vector vector, int rows) {}

  private final @Nullable Object value;
  private final Type type;
  private transient volatile @Nullable Repeated repeated;

  /** The value is boxed as {@link Layout} describes it. */
  public Literal(@Nullable Object value, Type type) {
    this.value = value;
    this.type = type;
  }

  public static Literal of(int value) {
    return new Literal((long) value, Type.INT);
  }

  public static Literal of(long value) {
    return new Literal(value, Type.LONG);
  }

  public static Literal of(double value) {
    return new Literal(value, Type.DOUBLE);
  }

  public static Literal of(String value) {
    return new Literal(value.getBytes(StandardCharsets.UTF_8), Type.STRING);
  }

  public @Nullable Object value() {
    return value;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public boolean nullable() {
    return value == null;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Repeated known = repeated;
    if (known == null || known.rows() < batch.size()) {
      known = new Repeated(Vector.constant(type.layout(), value, batch.size()), batch.size());
      repeated = known;
    }
    return known.vector();
  }

  @Override
  public Expression replaceColumns(Function<ColumnRef, Expression> replacement) {
    return this;
  }

  @Override
  public String describe(IntFunction<String> columnName) {
    return toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Literal that
        && type.equals(that.type)
        && Objects.deepEquals(value, that.value);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new Object[] {value});
  }

  @Override
  public String toString() {
    if (value == null) {
      return "NULL";
    }
    return switch (type.kind()) {
      case BOOLEAN -> String.valueOf(value.equals(1L));
      case STRING -> "'" + new String((byte[]) value, StandardCharsets.UTF_8) + "'";
      case DECIMAL -> new BigDecimal(value.toString()).movePointLeft(type.scale()).toPlainString();
      case DATE -> "DATE '" + LocalDate.ofEpochDay((Long) value) + "'";
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE -> value.toString();
      default -> type + (value instanceof Long ? " " + value : " constant");
    };
  }
}
