package org.apache.spark.sql.catalyst.expressions;

import dev.spindle.sql.schema.SchemaText;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A row whose values can be asked for by name. */
public class GenericRowWithSchema extends GenericRow {
  private static final long serialVersionUID = 1;

  /** A shuffle encodes each row by itself, and text costs far less there than a tree of types. */
  private final @Nullable String schemaText;

  private transient @Nullable StructType schema;

  public GenericRowWithSchema(@Nullable Object[] values, @Nullable StructType schema) {
    super(values);
    this.schema = schema;
    this.schemaText = schema == null ? null : schema.text();
  }

  @Override
  public @Nullable StructType schema() {
    if (schema == null && schemaText != null) {
      schema = SchemaText.read(schemaText);
    }
    return schema;
  }

  @Override
  public int fieldIndex(String name) {
    StructType known = schema();
    return known == null ? super.fieldIndex(name) : known.fieldIndex(name);
  }
}
