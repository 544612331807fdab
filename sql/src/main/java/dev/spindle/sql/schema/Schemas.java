package dev.spindle.sql.schema;

import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.*;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Converts between Spark's types and the engine's. */
public final class Schemas {
  private Schemas() {}

  /** Reads {@code a INT, b ARRAY<STRING>} or {@code struct<a:int>}. */
  public static List<Field> parseFields(String ddl) {
    return fields(DdlParser.schema(ddl));
  }

  /** Reads a type such as {@code decimal(10,2)}, or a list of fields as a struct. */
  public static Type parseType(String ddl) {
    return type(DdlParser.typeOrSchema(ddl));
  }

  public static String toJson(List<Field> fields) {
    return struct(fields).json();
  }

  public static List<Field> fromJson(String json) {
    return type(SchemaJson.read(json)).fields();
  }

  public static List<Field> fields(StructType schema) {
    return Arrays.stream(schema.fields())
        .map(field -> new Field(field.name(), type(field.dataType()), field.nullable()))
        .toList();
  }

  public static StructType struct(List<Field> fields) {
    return new StructType(
        fields.stream()
            .map(
                field ->
                    new StructField(
                        field.name(), dataType(field.type()), field.nullable(), Metadata.empty()))
            .toArray(StructField[]::new));
  }

  public static Type type(DataType type) {
    if (type instanceof StructType struct) {
      return Type.struct(fields(struct));
    } else if (type instanceof ArrayType array) {
      return Type.array(type(array.elementType()), array.containsNull());
    } else if (type instanceof MapType map) {
      return Type.map(type(map.keyType()), type(map.valueType()), map.valueContainsNull());
    } else if (type instanceof DecimalType decimal) {
      return Type.decimal(decimal.precision(), decimal.scale());
    }
    return switch (type.simpleString()) {
      case "void" -> Type.NULL;
      case "boolean" -> Type.BOOLEAN;
      case "tinyint" -> Type.BYTE;
      case "smallint" -> Type.SHORT;
      case "int" -> Type.INT;
      case "bigint" -> Type.LONG;
      case "float" -> Type.FLOAT;
      case "double" -> Type.DOUBLE;
      case "string" -> Type.STRING;
      case "binary" -> Type.BINARY;
      case "date" -> Type.DATE;
      case "timestamp" -> Type.TIMESTAMP;
      case "timestamp_ntz" -> Type.TIMESTAMP_NTZ;
      case "interval year to month" -> Type.YEAR_MONTH_INTERVAL;
      case "interval day to second" -> Type.DAY_TIME_INTERVAL;
      default ->
          throw new AnalysisFailure("The type " + type.simpleString() + " is not supported.");
    };
  }

  public static DataType dataType(Type type) {
    return switch (type.kind()) {
      case NULL -> DataTypes.NullType;
      case BOOLEAN -> DataTypes.BooleanType;
      case BYTE -> DataTypes.ByteType;
      case SHORT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL -> new DecimalType(type.precision(), type.scale());
      case STRING -> DataTypes.StringType;
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> DataTypes.TimestampType;
      case TIMESTAMP_NTZ -> DataTypes.TimestampNTZType;
      case YEAR_MONTH_INTERVAL -> DataTypes.createYearMonthIntervalType();
      case DAY_TIME_INTERVAL -> DataTypes.createDayTimeIntervalType();
      case ARRAY -> new ArrayType(dataType(type.part(0)), type.fields().get(0).nullable());
      case MAP ->
          new MapType(
              dataType(type.part(0)), dataType(type.part(1)), type.fields().get(1).nullable());
      case STRUCT -> struct(type.fields());
    };
  }

  /** The first two fields at each depth, as a Dataset describes itself. */
  public static String brief(List<Field> fields) {
    return "[" + briefly(fields) + "]";
  }

  private static String briefly(List<Field> fields) {
    int more = fields.size() - 2;
    return fields.stream()
            .limit(2)
            .map(
                field ->
                    field.name()
                        + ": "
                        + (field.type().kind() == Kind.STRUCT
                            ? "struct<" + briefly(field.type().fields()) + ">"
                            : field.type()))
            .collect(Collectors.joining(", "))
        + (more <= 0 ? "" : " ... " + more + (more == 1 ? " more field" : " more fields"));
  }

  /** The schema as {@code printSchema} shows it, down to a depth. */
  public static String tree(StructType schema, int depth) {
    StringBuilder out = new StringBuilder("root\n");
    branches(schema, " |", depth > 0 ? depth : Integer.MAX_VALUE, out);
    return out.toString();
  }

  private static void branches(DataType type, String indent, int depth, StringBuilder out) {
    if (depth == 0) {
      return;
    }
    if (type instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        String name = field.name().replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
        branch(
            name, field.dataType(), " (nullable = " + field.nullable() + ")", indent, depth, out);
      }
    } else if (type instanceof ArrayType array) {
      branch(
          "element",
          array.elementType(),
          " (containsNull = " + array.containsNull() + ")",
          indent,
          depth,
          out);
    } else if (type instanceof MapType map) {
      branch("key", map.keyType(), "", indent, depth, out);
      branch(
          "value",
          map.valueType(),
          " (valueContainsNull = " + map.valueContainsNull() + ")",
          indent,
          depth,
          out);
    }
  }

  private static void branch(
      String name, DataType type, String note, String indent, int depth, StringBuilder out) {
    out.append(indent)
        .append("-- ")
        .append(name)
        .append(": ")
        .append(type.typeName())
        .append(note)
        .append('\n');
    branches(type, indent + "    |", depth - 1, out);
  }
}
