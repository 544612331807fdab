package dev.spindle.sql.type;

import dev.spindle.core.common.SpindleException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The type of a column.
 *
 * @param precision a decimal's digits, and else 0
 * @param scale a decimal's digits after the point, and else 0
 * @param fields an array's element, a map's key and value, or a struct's fields
 */
public record Type(Kind kind, int precision, int scale, List<Field> fields)
    implements Serializable {
  public static final int MAX_PRECISION = 38;

  /** The most digits of a decimal with {@link Layout#LONG}. */
  public static final int MAX_LONG_PRECISION = 18;

  public static final Type NULL = simple(Kind.NULL);
  public static final Type BOOLEAN = simple(Kind.BOOLEAN);
  public static final Type BYTE = simple(Kind.BYTE);
  public static final Type SHORT = simple(Kind.SHORT);
  public static final Type INT = simple(Kind.INT);
  public static final Type LONG = simple(Kind.LONG);
  public static final Type FLOAT = simple(Kind.FLOAT);
  public static final Type DOUBLE = simple(Kind.DOUBLE);
  public static final Type STRING = simple(Kind.STRING);
  public static final Type BINARY = simple(Kind.BINARY);
  public static final Type DATE = simple(Kind.DATE);
  public static final Type TIMESTAMP = simple(Kind.TIMESTAMP);
  public static final Type TIMESTAMP_NTZ = simple(Kind.TIMESTAMP_NTZ);
  public static final Type YEAR_MONTH_INTERVAL = simple(Kind.YEAR_MONTH_INTERVAL);
  public static final Type DAY_TIME_INTERVAL = simple(Kind.DAY_TIME_INTERVAL);

  public Type {
    fields = List.copyOf(fields);
  }

  public static Type decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new SpindleException(
          "There is no type decimal(%d,%d). The precision is 1 to %d, and the scale at most that."
              .formatted(precision, scale, MAX_PRECISION));
    }
    return new Type(Kind.DECIMAL, precision, scale, List.of());
  }

  public static Type array(Type element, boolean containsNull) {
    return new Type(Kind.ARRAY, 0, 0, List.of(new Field("element", element, containsNull)));
  }

  public static Type map(Type key, Type value, boolean valueContainsNull) {
    return new Type(
        Kind.MAP,
        0,
        0,
        List.of(new Field("key", key, false), new Field("value", value, valueContainsNull)));
  }

  public static Type struct(List<Field> fields) {
    return new Type(Kind.STRUCT, 0, 0, fields);
  }

  public Layout layout() {
    return precision > MAX_LONG_PRECISION ? Layout.WIDE : kind.layout();
  }

  /** The type of an array's element (0), a map's key (0) or value (1), or a struct's field. */
  public Type part(int index) {
    return fields.get(index).type();
  }

  public boolean isIntegral() {
    return kind == Kind.BYTE || kind == Kind.SHORT || kind == Kind.INT || kind == Kind.LONG;
  }

  public boolean isNumeric() {
    return isIntegral() || kind == Kind.DECIMAL || layout() == Layout.DOUBLE;
  }

  /** Whether this type, or any part of it at any depth, is of the kind. */
  public boolean contains(Kind wanted) {
    return kind == wanted || fields.stream().anyMatch(field -> field.type().contains(wanted));
  }

  /** As SQL writes it, such as {@code array<decimal(10,2)>}. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "decimal(" + precision + "," + scale + ")";
      case ARRAY -> "array<" + part(0) + ">";
      case MAP -> "map<" + part(0) + "," + part(1) + ">";
      case STRUCT ->
          fields.stream()
              .map(field -> field.name() + ":" + field.type())
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> kind.sqlName();
    };
  }

  private static Type simple(Kind kind) {
    return new Type(kind, 0, 0, List.of());
  }
}
