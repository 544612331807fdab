package org.apache.spark.sql.types;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The simple types, and ways to make the others. */
public class DataTypes {
  public static final DataType NullType = NullType$.MODULE$;
  public static final DataType BooleanType = BooleanType$.MODULE$;
  public static final DataType ByteType = ByteType$.MODULE$;
  public static final DataType ShortType = ShortType$.MODULE$;
  public static final DataType IntegerType = IntegerType$.MODULE$;
  public static final DataType LongType = LongType$.MODULE$;
  public static final DataType FloatType = FloatType$.MODULE$;
  public static final DataType DoubleType = DoubleType$.MODULE$;
  public static final DataType StringType = StringType$.MODULE$;
  public static final DataType BinaryType = BinaryType$.MODULE$;
  public static final DataType DateType = DateType$.MODULE$;
  public static final DataType TimestampType = TimestampType$.MODULE$;
  public static final DataType TimestampNTZType = TimestampNTZType$.MODULE$;

  private DataTypes() {}

  public static ArrayType createArrayType(DataType element) {
    return new ArrayType(element, true);
  }

  public static ArrayType createArrayType(DataType element, boolean containsNull) {
    return new ArrayType(element, containsNull);
  }

  public static DecimalType createDecimalType() {
    return new DecimalType();
  }

  public static DecimalType createDecimalType(int precision, int scale) {
    return new DecimalType(precision, scale);
  }

  public static DayTimeIntervalType createDayTimeIntervalType() {
    return new DayTimeIntervalType();
  }

  public static YearMonthIntervalType createYearMonthIntervalType() {
    return new YearMonthIntervalType();
  }

  public static MapType createMapType(DataType key, DataType value) {
    return new MapType(key, value, true);
  }

  public static MapType createMapType(DataType key, DataType value, boolean valueContainsNull) {
    return new MapType(key, value, valueContainsNull);
  }

  public static StructField createStructField(String name, DataType type, boolean nullable) {
    return new StructField(name, type, nullable, Metadata.empty());
  }

  public static StructField createStructField(
      String name, DataType type, boolean nullable, Metadata metadata) {
    return new StructField(name, type, nullable, metadata);
  }

  public static StructType createStructType(List<StructField> fields) {
    return createStructType(fields.toArray(new StructField[0]));
  }

  public static StructType createStructType(StructField[] fields) {
    Set<String> names = new HashSet<>();
    for (StructField field : fields) {
      if (!names.add(field.name())) {
        throw new IllegalArgumentException("Two fields are named " + field.name() + ".");
      }
    }
    return new StructType(fields);
  }
}
