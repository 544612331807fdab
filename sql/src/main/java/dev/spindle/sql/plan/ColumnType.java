package dev.spindle.sql.plan;

import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A {@link Type} as Calcite carries it: opaque, and always nullable. */
final class ColumnType extends AbstractSqlType {
  private final Type type;

  ColumnType(Type type) {
    super(SqlTypeName.OTHER, true, null);
    this.type = type;
    computeDigest();
  }

  /**
   * Calcite's own types appear only for conditions, and for constants that stand in for no columns.
   */
  static Type unwrap(RelDataType carried) {
    if (carried instanceof ColumnType column) {
      return column.type;
    }
    return carried.getSqlTypeName() == SqlTypeName.BOOLEAN ? Type.BOOLEAN : Type.INT;
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    appendDigest(type, text);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnType that && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }

  /** Calcite takes types with the same text for the same, so this leaves nothing out. */
  private static void appendDigest(Type type, StringBuilder text) {
    text.append(type.fields().isEmpty() ? type.toString() : type.kind().sqlName());
    for (Field field : type.fields()) {
      text.append('<')
          .append(field.name().length())
          .append(field.nullable() ? '?' : '!')
          .append(field.name());
      appendDigest(field.type(), text);
      text.append('>');
    }
  }
}
