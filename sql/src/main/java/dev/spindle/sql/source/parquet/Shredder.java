package dev.spindle.sql.source.parquet;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of a column apart into its leaves' entries. {@link Assembler} is its inverse.
 */
final class Shredder {
  private final String column;
  private final Kind kind;
  private final boolean optional;

  /** The repetition level of the innermost list that it is or lies in. */
  private final int depth;

  private final Shredder[] parts;
  private final @Nullable ColumnEncoder leaf;

  /** {@code leaves} is called for each leaf, in the schema's order. */
  Shredder(Field field, Function<Layout, ColumnEncoder> leaves) {
    this(field.name(), field.type(), true, 0, leaves);
  }

  private Shredder(
      String column,
      Type type,
      boolean optional,
      int outerDepth,
      Function<Layout, ColumnEncoder> leaves) {
    this.column = column;
    kind = type.kind();
    this.optional = optional;
    depth = outerDepth + (kind == Kind.ARRAY || kind == Kind.MAP ? 1 : 0);
    parts = new Shredder[type.fields().size()];
    for (int index = 0; index < parts.length; index++) {
      parts[index] =
          new Shredder(column, type.part(index), kind != Kind.MAP || index > 0, depth, leaves);
    }
    leaf = parts.length == 0 ? leaves.apply(type.layout()) : null;
  }

  void addAll(Vector values, int count) {
    if (leaf != null) {
      leaf.addFlat(values, count);
      return;
    }
    for (int row = 0; row < count; row++) {
      add(values.get(row), 0, 0);
    }
  }

  private void add(@Nullable Object value, int repetition, int outerDefinition) {
    int definition = outerDefinition + (optional ? 1 : 0);
    if (value == null) {
      if (!optional) {
        throw new SpindleException(
            "A map in the column `%s` has a null key, which Parquet cannot hold."
                .formatted(column));
      }
      addAbsent(repetition, outerDefinition);
    } else if (leaf != null) {
      leaf.add(value, repetition, definition);
    } else if (kind == Kind.STRUCT) {
      for (int index = 0; index < parts.length; index++) {
        parts[index].add(((Object[]) value)[index], repetition, definition);
      }
    } else {
      Object[] items = (Object[]) value;
      if (items.length == 0) {
        addAbsent(repetition, definition);
      }
      for (int index = 0; index < items.length; index++) {
        parts[index % parts.length].add(
            items[index], index < parts.length ? repetition : depth, definition + 1);
      }
    }
  }

  private void addAbsent(int repetition, int definition) {
    if (leaf != null) {
      leaf.add(null, repetition, definition);
    }
    for (Shredder part : parts) {
      part.addAbsent(repetition, definition);
    }
  }
}
