package org.apache.spark.sql.types;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Maps whose keys are never null. */
public class MapType extends DataType {
  private static final long serialVersionUID = 1;

  private final DataType keyType;
  private final DataType valueType;
  private final boolean valueContainsNull;

  public MapType(DataType keyType, DataType valueType, boolean valueContainsNull) {
    this.keyType = requireNonNull(keyType, "A map needs a key type.");
    this.valueType = requireNonNull(valueType, "A map needs a value type.");
    this.valueContainsNull = valueContainsNull;
  }

  public static MapType apply(DataType keyType, DataType valueType) {
    return new MapType(keyType, valueType, true);
  }

  public static MapType apply(DataType keyType, DataType valueType, boolean valueContainsNull) {
    return new MapType(keyType, valueType, valueContainsNull);
  }

  public DataType keyType() {
    return keyType;
  }

  public DataType valueType() {
    return valueType;
  }

  public boolean valueContainsNull() {
    return valueContainsNull;
  }

  @Override
  public int defaultSize() {
    return keyType.defaultSize() + valueType.defaultSize();
  }

  @Override
  public String typeName() {
    return "map";
  }

  @Override
  public String simpleString() {
    return "map<" + keyType.simpleString() + "," + valueType.simpleString() + ">";
  }

  @Override
  public String sql() {
    return "MAP<" + keyType.sql() + ", " + valueType.sql() + ">";
  }

  @Override
  public MapType asNullable() {
    return apply(keyType.asNullable(), valueType.asNullable());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MapType that
        && keyType.equals(that.keyType)
        && valueType.equals(that.valueType)
        && valueContainsNull == that.valueContainsNull;
  }

  @Override
  public int hashCode() {
    return Objects.hash(keyType, valueType, valueContainsNull);
  }

  @Override
  public String toString() {
    return "MapType(" + keyType + "," + valueType + "," + valueContainsNull + ")";
  }
}
