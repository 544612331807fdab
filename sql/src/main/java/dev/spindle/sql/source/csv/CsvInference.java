package dev.spindle.sql.source.csv;

import dev.spindle.sql.source.file.TypeGuesser;
import dev.spindle.sql.source.line.BadRecords;
import dev.spindle.sql.source.line.LineInput;
import dev.spindle.sql.source.line.Lines;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type of each column, from all of its values. */
final class CsvInference {
  private CsvInference() {}

  /** Without a guesser, all columns are strings and nothing is read. */
  static List<Field> fields(
      LineInput input,
      Arrangement arrangement,
      CsvValues values,
      BadRecords bad,
      @Nullable TypeGuesser guesser) {
    List<String> names = arrangement.names();
    List<List<Type>> parts =
        guesser == null
            ? List.of()
            : input.each(lines -> types(lines, arrangement, values, bad, guesser));
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      int column = fields.size();
      Type type =
          parts.stream().map(part -> part.get(column)).reduce(Type.NULL, TypeGuesser::common);
      fields.add(new Field(name, type.kind() == Kind.NULL ? Type.STRING : type, true));
    }
    return fields;
  }

  private static List<Type> types(
      Lines lines, Arrangement arrangement, CsvValues values, BadRecords bad, TypeGuesser guesser)
      throws Exception {
    Type[] types = new Type[arrangement.names().size()];
    Arrays.fill(types, Type.NULL);
    CsvRows rows = arrangement.open(lines, bad).orElse(null);
    while (rows != null && rows.next()) {
      Fields fields = rows.fields();
      for (int column = 0; column < types.length; column++) {
        int field = rows.fieldOf(column);
        if (field >= 0 && !values.isNull(fields, field, false)) {
          types[column] =
              values.isSpecialReal(fields, field)
                  ? TypeGuesser.common(types[column], Type.DOUBLE)
                  : guesser.widen(
                      types[column], fields.data(), fields.start(field), fields.length(field));
        }
      }
    }
    return List.of(types);
  }
}
