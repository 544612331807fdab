package dev.spindle.sql.source.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;

import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/**
 * Chooses how each type is stored, as Spark does. All but a map's keys are optional.
 *
 * @param timestamps a value of {@link SourceSettings#PARQUET_TIMESTAMPS}
 * @param legacy whether to follow old versions of Hive
 */
record StoredSchema(String timestamps, boolean legacy) implements Serializable {
  private static final int MAX_INT_PRECISION = 9;

  MessageType of(List<Field> fields) {
    return new MessageType("spark_schema", optional(fields));
  }

  private List<org.apache.parquet.schema.Type> optional(List<Field> fields) {
    return fields.stream()
        .map(field -> field(field.name(), field.type(), Repetition.OPTIONAL))
        .toList();
  }

  private org.apache.parquet.schema.Type field(String name, Type type, Repetition repetition) {
    return switch (type.kind()) {
      case NULL ->
          Types.primitive(BOOLEAN, repetition).as(LogicalTypeAnnotation.unknownType()).named(name);
      case BOOLEAN -> Types.primitive(BOOLEAN, repetition).named(name);
      case BYTE ->
          Types.primitive(INT32, repetition)
              .as(LogicalTypeAnnotation.intType(Byte.SIZE))
              .named(name);
      case SHORT ->
          Types.primitive(INT32, repetition)
              .as(LogicalTypeAnnotation.intType(Short.SIZE))
              .named(name);
      case INT, YEAR_MONTH_INTERVAL -> Types.primitive(INT32, repetition).named(name);
      case LONG, DAY_TIME_INTERVAL -> Types.primitive(INT64, repetition).named(name);
      case FLOAT -> Types.primitive(FLOAT, repetition).named(name);
      case DOUBLE -> Types.primitive(DOUBLE, repetition).named(name);
      case DECIMAL ->
          decimal(type, repetition)
              .as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()))
              .named(name);
      case STRING ->
          Types.primitive(BINARY, repetition).as(LogicalTypeAnnotation.stringType()).named(name);
      case BINARY -> Types.primitive(BINARY, repetition).named(name);
      case DATE ->
          Types.primitive(INT32, repetition).as(LogicalTypeAnnotation.dateType()).named(name);
      case TIMESTAMP -> timestamp(repetition).named(name);
      case TIMESTAMP_NTZ ->
          Types.primitive(INT64, repetition)
              .as(LogicalTypeAnnotation.timestampType(false, TimeUnit.MICROS))
              .named(name);
      case ARRAY ->
          Types.buildGroup(repetition)
              .as(LogicalTypeAnnotation.listType())
              .addField(
                  Types.repeatedGroup()
                      .addField(
                          field(legacy ? "array" : "element", type.part(0), Repetition.OPTIONAL))
                      .named(legacy ? "bag" : "list"))
              .named(name);
      case MAP ->
          Types.buildGroup(repetition)
              .as(LogicalTypeAnnotation.mapType())
              .addField(
                  Types.repeatedGroup()
                      .addFields(
                          field("key", type.part(0), Repetition.REQUIRED),
                          field("value", type.part(1), Repetition.OPTIONAL))
                      .named("key_value"))
              .named(name);
      case STRUCT ->
          Types.buildGroup(repetition)
              .addFields(optional(type.fields()).toArray(org.apache.parquet.schema.Type[]::new))
              .named(name);
    };
  }

  private Types.PrimitiveBuilder<PrimitiveType> decimal(Type type, Repetition repetition) {
    if (!legacy && type.layout() == Layout.LONG) {
      return Types.primitive(type.precision() <= MAX_INT_PRECISION ? INT32 : INT64, repetition);
    }
    int bytes = BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1;
    return Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition).length(bytes);
  }

  private Types.PrimitiveBuilder<PrimitiveType> timestamp(Repetition repetition) {
    if (timestamps.equals("int96")) {
      return Types.primitive(INT96, repetition);
    }
    TimeUnit unit = timestamps.equals("timestamp_millis") ? TimeUnit.MILLIS : TimeUnit.MICROS;
    return Types.primitive(INT64, repetition).as(LogicalTypeAnnotation.timestampType(true, unit));
  }
}
