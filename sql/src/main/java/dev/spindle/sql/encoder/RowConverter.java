package dev.spindle.sql.encoder;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.type.Field;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** Rows. It takes tuples too. */
final class RowConverter extends StructConverter {
  private static final long serialVersionUID = 1;

  private final StructType schema;

  RowConverter(List<Field> fields, StructType schema, @Nullable Converter[] parts) {
    super(fields, Row.class, parts);
    this.schema = schema;
  }

  StructType schema() {
    return schema;
  }

  @Override
  void check(Object record) {
    int length = record instanceof Row row ? row.length() : ((Product) record).productArity();
    if (length != parts.length) {
      throw new SpindleException(
          "A row has %d values, but its schema has %d: %s."
              .formatted(length, parts.length, schema.toDDL()));
    }
  }

  @Override
  @Nullable Object get(Object record, int part) {
    return record instanceof Row row ? row.get(part) : ((Product) record).productElement(part);
  }

  @Override
  Object create(@Nullable Object[] values) {
    return new GenericRowWithSchema(values, schema);
  }

  @Override
  StructConverter with(List<Field> fields, @Nullable Converter[] changed) {
    return new RowConverter(fields, schema, changed);
  }
}
