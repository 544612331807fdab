package org.apache.spark.sql.types;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists of values of one type. */
public class ArrayType extends DataType {
  private static final long serialVersionUID = 1;

  private final DataType elementType;
  private final boolean containsNull;

  public ArrayType(DataType elementType, boolean containsNull) {
    this.elementType = requireNonNull(elementType, "An array needs an element type.");
    this.containsNull = containsNull;
  }

  public static ArrayType apply(DataType elementType) {
    return new ArrayType(elementType, true);
  }

  public static ArrayType apply(DataType elementType, boolean containsNull) {
    return new ArrayType(elementType, containsNull);
  }

  public DataType elementType() {
    return elementType;
  }

  public boolean containsNull() {
    return containsNull;
  }

  @Override
  public int defaultSize() {
    return elementType.defaultSize();
  }

  @Override
  public String typeName() {
    return "array";
  }

  @Override
  public String simpleString() {
    return "array<" + elementType.simpleString() + ">";
  }

  @Override
  public String sql() {
    return "ARRAY<" + elementType.sql() + ">";
  }

  @Override
  public ArrayType asNullable() {
    return apply(elementType.asNullable());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ArrayType that
        && elementType.equals(that.elementType)
        && containsNull == that.containsNull;
  }

  @Override
  public int hashCode() {
    return Objects.hash(elementType, containsNull);
  }

  @Override
  public String toString() {
    return "ArrayType(" + elementType + "," + containsNull + ")";
  }
}
