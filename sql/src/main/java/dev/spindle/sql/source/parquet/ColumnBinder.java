package dev.spindle.sql.source.parquet;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.source.file.Columns;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Matches a table's columns with one file's, by name at each level. */
final class ColumnBinder {
  private final String file;
  private final MessageType schema;
  private final ParquetTypes types;
  private final OldCalendar calendar;

  ColumnBinder(String file, FileMetaData metadata, OldCalendar assumed) {
    this.file = file;
    schema = metadata.getSchema();
    types = new ParquetTypes(file, false, true);
    calendar = assumed.of(metadata.getKeyValueMetaData());
  }

  /** Returns null if the file lacks the column. */
  @Nullable Assembler bind(Field field) {
    return child(List.of(), schema, field);
  }

  /** For a column that is not read, and so must cause no error. */
  @Nullable Assembler bindIfReadable(Field field) {
    try {
      return bind(field);
    } catch (SpindleException e) {
      return null;
    }
  }

  boolean has(Field field) {
    return indexOf(schema, field) >= 0;
  }

  private @Nullable Assembler child(List<String> path, GroupType group, Field wanted) {
    int index = indexOf(group, wanted);
    return index < 0 ? null : field(path, group.getType(index), wanted.type());
  }

  private Assembler field(List<String> parent, org.apache.parquet.schema.Type stored, Type wanted) {
    List<String> path = append(parent, stored);
    if (!stored.isRepetition(Repetition.REPEATED)) {
      return value(path, stored, wanted);
    } else if (wanted.kind() != Kind.ARRAY) {
      throw mismatch(path, types.of(stored), wanted);
    }
    return repeated(path, List.of(value(path, stored, wanted.part(0))));
  }

  private Assembler value(List<String> path, org.apache.parquet.schema.Type stored, Type wanted) {
    if (!(stored instanceof GroupType group)) {
      Type own = types.ofOne(stored);
      Conversion conversion =
          Conversion.of(stored.asPrimitiveType(), own, wanted, calendar)
              .orElseThrow(() -> mismatch(path, own, wanted));
      return new Leaf(schema.getColumnDescription(array(path)), wanted, conversion);
    } else if (wanted.kind() == Kind.STRUCT && group.getLogicalTypeAnnotation() == null) {
      return struct(path, group, wanted);
    } else if (wanted.kind() == Kind.ARRAY && ParquetTypes.isList(group)) {
      org.apache.parquet.schema.Type inner = group.getType(0);
      List<String> innerPath = append(path, inner);
      return repeated(
          innerPath,
          List.of(
              ParquetTypes.repeatsElement(group)
                  ? value(innerPath, inner, wanted.part(0))
                  : field(innerPath, inner.asGroupType().getType(0), wanted.part(0))));
    } else if (wanted.kind() == Kind.MAP && ParquetTypes.isMap(group)) {
      GroupType entry = group.getType(0).asGroupType();
      List<String> entryPath = append(path, entry);
      return repeated(
          entryPath,
          List.of(
              field(entryPath, entry.getType(0), wanted.part(0)),
              field(entryPath, entry.getType(1), wanted.part(1))));
    }
    throw mismatch(path, types.ofOne(stored), wanted);
  }

  private Assembler struct(List<String> path, GroupType group, Type wanted) {
    List<@Nullable Assembler> fields = new ArrayList<>();
    wanted.fields().forEach(field -> fields.add(child(path, group, field)));
    if (fields.stream().allMatch(Objects::isNull)) {
      // Only a column that is there can tell a null struct from a struct of nulls.
      fields.add(field(path, group.getType(0), types.of(group.getType(0))));
    }
    return new Assembler.Struct(
        schema.getMaxDefinitionLevel(array(path)), fields, wanted.fields().size());
  }

  private Assembler repeated(List<String> path, List<Assembler> parts) {
    return new Assembler.Repeated(
        schema.getMaxDefinitionLevel(array(path)) - 1,
        schema.getMaxRepetitionLevel(array(path)),
        parts);
  }

  private SpindleException mismatch(List<String> path, Type stored, Type wanted) {
    return new SpindleException(
        "The column `%s` is %s in %s, and cannot be read as %s. Give a schema with the type that the files have, and cast it afterwards."
            .formatted(String.join(".", path), stored, file, wanted));
  }

  private static int indexOf(GroupType group, Field wanted) {
    return group.containsField(wanted.name())
        ? group.getFieldIndex(wanted.name())
        : Columns.indexOf(
            group.getFields().stream().map(field -> field.getName()).toList(), wanted.name());
  }

  private static List<String> append(List<String> path, org.apache.parquet.schema.Type field) {
    return Stream.concat(path.stream(), Stream.of(field.getName())).toList();
  }

  private static String[] array(List<String> path) {
    return path.toArray(String[]::new);
  }
}
