package dev.spindle.sql.encoder;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Objects with parts, each of which is a struct's field or, at the top, a column. */
abstract class StructConverter extends Converter {
  private static final long serialVersionUID = 1;

  /** One for each field, or null for a field that the objects have no use for. */
  final @Nullable Converter[] parts;

  StructConverter(List<Field> fields, Class<?> javaClass, @Nullable Converter[] parts) {
    super(Type.struct(fields), javaClass);
    this.parts = parts;
  }

  abstract @Nullable Object get(Object record, int part);

  /** May keep the array. */
  abstract Object create(@Nullable Object[] values);

  abstract StructConverter with(List<Field> fields, @Nullable Converter[] changed);

  /** Refuses a record that has too few or too many parts. */
  void check(Object record) {}

  @Override
  StructConverter reading(Type actual, String path) {
    if (actual.kind() == Kind.NULL) {
      return this;
    } else if (actual.kind() != Kind.STRUCT || actual.fields().size() != parts.length) {
      throw new AnalysisFailure(
          "%s has %d parts, so it cannot be made of %s."
              .formatted(javaClass().getSimpleName(), parts.length, actual));
    }
    return readingFrom(actual, path, IntStream.range(0, parts.length).toArray());
  }

  /** Reads each part from the field at its place in {@code sources}. */
  final StructConverter readingFrom(Type actual, String path, int[] sources) {
    List<Field> fields = new ArrayList<>(actual.fields());
    @Nullable Converter[] read = new Converter[fields.size()];
    for (int part = 0; part < parts.length; part++) {
      Field field = fields.get(sources[part]);
      Converter converter =
          requireNonNull(parts[part])
              .reading(field.type(), path.isEmpty() ? field.name() : path + "." + field.name());
      read[sources[part]] = converter;
      fields.set(sources[part], new Field(field.name(), converter.type(), field.nullable()));
    }
    return with(fields, read);
  }

  @Override
  final Object box(Object value) {
    check(value);
    @Nullable Object[] boxed = new Object[parts.length];
    for (int part = 0; part < parts.length; part++) {
      boxed[part] =
          requireNonNull(parts[part]).boxOrNull(get(value, part), type().fields().get(part));
    }
    return boxed;
  }

  @Override
  final Object unbox(Object boxed) {
    @Nullable Object[] values = ((Object[]) boxed).clone();
    for (int index = 0; index < values.length; index++) {
      Converter part = parts[index];
      values[index] = part == null ? null : part.unboxOrNull(values[index]);
    }
    return create(values);
  }
}
