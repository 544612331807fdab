package dev.spindle.sql.encoder;

import dev.spindle.sql.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.Tuple5;

/** Scala's tuples of two to five values. */
final class TupleConverter extends StructConverter {
  private static final long serialVersionUID = 1;

  TupleConverter(List<Field> fields, @Nullable Converter[] parts) {
    super(
        fields,
        switch (parts.length) {
          case 2 -> Tuple2.class;
          case 3 -> Tuple3.class;
          case 4 -> Tuple4.class;
          default -> Tuple5.class;
        },
        parts);
  }

  @Override
  @Nullable Object get(Object record, int part) {
    return ((Product) record).productElement(part);
  }

  @Override
  Object create(@Nullable Object[] values) {
    return switch (values.length) {
      case 2 -> new Tuple2<>(values[0], values[1]);
      case 3 -> new Tuple3<>(values[0], values[1], values[2]);
      case 4 -> new Tuple4<>(values[0], values[1], values[2], values[3]);
      default -> new Tuple5<>(values[0], values[1], values[2], values[3], values[4]);
    };
  }

  @Override
  StructConverter with(List<Field> fields, @Nullable Converter[] changed) {
    return new TupleConverter(fields, changed);
  }
}
