package dev.spindle.sql.source.parquet;

import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.util.Set;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;

/** The types that a file's columns have of themselves. */
record ParquetTypes(String file, boolean binaryAsString, boolean infersLocalTimes) {
  private static final Type UNSIGNED_LONG = Type.decimal(20, 0);

  private static final Set<LogicalTypeAnnotation> TEXT =
      Set.of(
          LogicalTypeAnnotation.stringType(),
          LogicalTypeAnnotation.enumType(),
          LogicalTypeAnnotation.jsonType());
  private static final Set<LogicalTypeAnnotation> OPAQUE =
      Set.of(LogicalTypeAnnotation.bsonType(), LogicalTypeAnnotation.uuidType());

  static boolean isList(GroupType group) {
    return LogicalTypeAnnotation.listType().equals(group.getLogicalTypeAnnotation())
        && wrapsRepetition(group);
  }

  static boolean isMap(GroupType group) {
    LogicalTypeAnnotation annotation = group.getLogicalTypeAnnotation();
    return (annotation instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
            || annotation instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation)
        && wrapsRepetition(group)
        && group.getType(0) instanceof GroupType entry
        && entry.getFieldCount() == 2;
  }

  /** Old writers repeat the element itself, where the standard repeats a group around it. */
  static boolean repeatsElement(GroupType list) {
    return !(list.getType(0) instanceof GroupType repeated)
        || repeated.getFieldCount() != 1
        || repeated.getType(0).isRepetition(Repetition.REPEATED)
        || repeated.getName().equals("array")
        || repeated.getName().equals(list.getName() + "_tuple");
  }

  Type struct(GroupType group) {
    return Type.struct(
        group.getFields().stream()
            .map(field -> new Field(field.getName(), of(field), true))
            .toList());
  }

  Type of(org.apache.parquet.schema.Type field) {
    return field.isRepetition(Repetition.REPEATED) ? Type.array(ofOne(field), true) : ofOne(field);
  }

  /** The type of one value, even if the field is repeated. */
  Type ofOne(org.apache.parquet.schema.Type field) {
    if (!(field instanceof GroupType group)) {
      return primitive(field.asPrimitiveType());
    } else if (isList(group)) {
      return Type.array(
          repeatsElement(group)
              ? ofOne(group.getType(0))
              : of(group.getType(0).asGroupType().getType(0)),
          true);
    } else if (isMap(group)) {
      GroupType entry = group.getType(0).asGroupType();
      return Type.map(of(entry.getType(0)), of(entry.getType(1)), true);
    } else if (group.getLogicalTypeAnnotation() != null) {
      throw unsupported(group);
    }
    return struct(group);
  }

  private Type primitive(PrimitiveType field) {
    LogicalTypeAnnotation annotation = field.getLogicalTypeAnnotation();
    if (annotation == null) {
      return switch (field.getPrimitiveTypeName()) {
        case BOOLEAN -> Type.BOOLEAN;
        case INT32 -> Type.INT;
        case INT64 -> Type.LONG;
        case INT96 -> Type.TIMESTAMP;
        case FLOAT -> Type.FLOAT;
        case DOUBLE -> Type.DOUBLE;
        case BINARY -> binaryAsString ? Type.STRING : Type.BINARY;
        case FIXED_LEN_BYTE_ARRAY -> Type.BINARY;
      };
    } else if (annotation instanceof IntLogicalTypeAnnotation integer) {
      return switch (integer.getBitWidth() * (integer.isSigned() ? 1 : 2)) {
        case Byte.SIZE -> Type.BYTE;
        case Short.SIZE -> Type.SHORT;
        case Integer.SIZE -> Type.INT;
        case Long.SIZE -> Type.LONG;
        default -> UNSIGNED_LONG;
      };
    } else if (annotation instanceof DecimalLogicalTypeAnnotation decimal
        && decimal.getPrecision() <= Type.MAX_PRECISION) {
      return Type.decimal(decimal.getPrecision(), decimal.getScale());
    } else if (annotation instanceof TimestampLogicalTypeAnnotation time) {
      return time.isAdjustedToUTC() || !infersLocalTimes ? Type.TIMESTAMP : Type.TIMESTAMP_NTZ;
    } else if (annotation.equals(LogicalTypeAnnotation.dateType())) {
      return Type.DATE;
    } else if (annotation.equals(LogicalTypeAnnotation.unknownType())) {
      return Type.NULL;
    } else if (TEXT.contains(annotation)) {
      return Type.STRING;
    } else if (OPAQUE.contains(annotation)) {
      return Type.BINARY;
    }
    throw unsupported(field);
  }

  private AnalysisFailure unsupported(org.apache.parquet.schema.Type field) {
    return new AnalysisFailure(
        "The column `%s` of %s has the Parquet type %s, which is not supported. Give a schema without it."
            .formatted(field.getName(), file, field.getLogicalTypeAnnotation()));
  }

  private static boolean wrapsRepetition(GroupType group) {
    return group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
  }
}
