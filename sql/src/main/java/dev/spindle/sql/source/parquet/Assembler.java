package dev.spindle.sql.source.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a nested value together from the columns at its leaves. An entry's definition level says how
 * many of the optional and repeated fields on its path are present, and its repetition level which
 * list it continues.
 */
abstract class Assembler {
  /** Takes the entries of one value from each leaf, and returns it boxed. */
  abstract @Nullable Object read() throws IOException;

  abstract List<Leaf> leaves();

  /** A value with parts. Where it is null or empty, each leaf has one entry. */
  private abstract static class Group extends Assembler {
    final int definedAt;
    final Leaf first;
    private final List<Leaf> leaves = new ArrayList<>();

    Group(int definedAt, List<? extends @Nullable Assembler> parts) {
      this.definedAt = definedAt;
      for (Assembler part : parts) {
        if (part != null) {
          leaves.addAll(part.leaves());
        }
      }
      first = leaves.get(0);
    }

    @Override
    final List<Leaf> leaves() {
      return leaves;
    }

    final void skipEntry() throws IOException {
      for (Leaf leaf : leaves) {
        leaf.read();
      }
    }
  }

  static final class Struct extends Group {
    private final List<@Nullable Assembler> fields;
    private final int width;

    /** A field is null if the file lacks it. Those past {@code width} are read and dropped. */
    Struct(int definedAt, List<@Nullable Assembler> fields, int width) {
      super(definedAt, fields);
      this.fields = fields;
      this.width = width;
    }

    @Override
    @Nullable Object read() throws IOException {
      if (first.definition() < definedAt) {
        skipEntry();
        return null;
      }
      @Nullable Object[] values = new Object[width];
      for (int index = 0; index < fields.size(); index++) {
        Assembler field = fields.get(index);
        Object value = field == null ? null : field.read();
        if (index < width) {
          values[index] = value;
        }
      }
      return values;
    }
  }

  /** An array, whose one part is the element, or a map, whose two are the key and the value. */
  static final class Repeated extends Group {
    private final int repeatedAt;
    private final List<Assembler> parts;
    private final List<@Nullable Object> values = new ArrayList<>();

    Repeated(int definedAt, int repeatedAt, List<Assembler> parts) {
      super(definedAt, parts);
      this.repeatedAt = repeatedAt;
      this.parts = parts;
    }

    @Override
    @Nullable Object read() throws IOException {
      int definition = first.definition();
      if (definition <= definedAt) {
        skipEntry();
        return definition < definedAt ? null : new Object[0];
      }
      values.clear();
      do {
        for (int index = 0; index < parts.size(); index++) {
          values.add(parts.get(index).read());
        }
      } while (first.repetition() == repeatedAt);
      return values.toArray();
    }
  }
}
