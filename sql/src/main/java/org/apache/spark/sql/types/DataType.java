package org.apache.spark.sql.types;

import dev.spindle.sql.schema.DdlParser;
import dev.spindle.sql.schema.SchemaJson;
import dev.spindle.sql.schema.SqlErrors;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The type of a column. */
public abstract class DataType implements Serializable {
  private static final long serialVersionUID = 1;

  public static DataType fromJson(String json) {
    return SchemaJson.read(json);
  }

  public static DataType fromDDL(String ddl) {
    return SqlErrors.translating(() -> DdlParser.typeOrSchema(ddl));
  }

  public static boolean equalsIgnoreNullability(DataType left, DataType right) {
    return left.catalogString().equals(right.catalogString());
  }

  public static boolean equalsIgnoreCaseAndNullability(DataType left, DataType right) {
    return left.catalogString().equalsIgnoreCase(right.catalogString());
  }

  public abstract int defaultSize();

  public abstract String typeName();

  public String json() {
    return SchemaJson.write(this, false);
  }

  public String prettyJson() {
    return SchemaJson.write(this, true);
  }

  public String simpleString() {
    return typeName();
  }

  public String catalogString() {
    return simpleString();
  }

  public String sql() {
    return simpleString().toUpperCase(Locale.ROOT);
  }

  public boolean sameType(DataType other) {
    return equalsIgnoreCaseAndNullability(this, other);
  }

  public DataType asNullable() {
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataType that && typeName().equals(that.typeName());
  }

  @Override
  public int hashCode() {
    return typeName().hashCode();
  }
}
