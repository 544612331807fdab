package dev.spindle.sql.encoder;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Converts the values of one type between Java's objects and their {@link Layout}. Immutable. */
public abstract class Converter implements Serializable {
  private static final long serialVersionUID = 1;

  private final Type type;
  private final Class<?> javaClass;

  Converter(Type type, Class<?> javaClass) {
    this.type = type;
    this.javaClass = javaClass;
  }

  public final Type type() {
    return type;
  }

  public final Class<?> javaClass() {
    return javaClass;
  }

  public final boolean nullable() {
    return !javaClass.isPrimitive();
  }

  /** Adds a value, or null. Throws {@link ClassCastException} for one of another type. */
  public final void add(@Nullable Object value, VectorBuilder out) {
    if (value == null) {
      out.addNull();
    } else {
      write(value, out);
    }
  }

  /** Fills {@code out} with the first rows' objects. */
  public void read(Vector values, int rows, @Nullable Object[] out) {
    for (int row = 0; row < rows; row++) {
      out[row] = unboxOrNull(values.get(row));
    }
  }

  /**
   * A converter to the same objects, for a value of another type once that is cast to the result's
   * own type. Refuses a cast that could lose something.
   */
  abstract Converter reading(Type actual, String path);

  abstract Object box(Object value);

  abstract Object unbox(Object boxed);

  void write(Object value, VectorBuilder out) {
    out.add(box(value));
  }

  final @Nullable Object unboxOrNull(@Nullable Object boxed) {
    return boxed == null ? null : unbox(boxed);
  }

  final @Nullable Object boxOrNull(@Nullable Object value, Field field) {
    if (value == null && !field.nullable()) {
      throw unwantedNull(field.name());
    }
    return value == null ? null : box(value);
  }

  static SpindleException unwantedNull(String name) {
    return new SpindleException(
        "`"
            + name
            + "` is null, which its type does not allow. Make it nullable or boxed, or fill in a value.");
  }

  final AnalysisFailure cannotRead(Type actual, String path) {
    return new AnalysisFailure(
        "`%s` is %s, which cannot safely become %s. Cast it to %s first, or use a wider class."
            .formatted(path, actual, javaClass.getSimpleName(), type));
  }
}
