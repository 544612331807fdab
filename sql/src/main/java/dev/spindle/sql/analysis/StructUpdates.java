package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Conditionals;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rebuilds structs with other fields. A null struct stays null. */
final class StructUpdates {
  private StructUpdates() {}

  /** Sets the field at the path or, without a value, drops it. */
  static Expression apply(
      Expression struct, List<String> path, @Nullable Expression value, ZoneId zone) {
    if (struct.type().kind() != Kind.STRUCT) {
      throw new AnalysisFailure(
          "Only a struct has fields to change, but this is " + struct.type() + ".");
    }
    String name = path.get(0);
    Expression replacement =
        path.size() == 1
            ? value
            : apply(
                Functions.extract(struct, Literal.of(name), zone),
                path.subList(1, path.size()),
                value,
                zone);
    List<String> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    List<Field> fields = struct.type().fields();
    for (int index = 0; index < fields.size(); index++) {
      if (!fields.get(index).name().equalsIgnoreCase(name)) {
        names.add(fields.get(index).name());
        values.add(Functions.field(struct, index));
      } else if (replacement != null) {
        names.add(name);
        values.add(replacement);
      }
    }
    if (replacement != null && !names.contains(name)) {
      names.add(name);
      values.add(replacement);
    }
    if (names.isEmpty()) {
      throw new AnalysisFailure("Cannot drop every field of a struct. Drop the struct instead.");
    }
    return rebuilt(struct, names, values);
  }

  static Expression rebuilt(Expression struct, List<String> names, List<Expression> values) {
    Expression made = Functions.struct(names, values);
    return struct.nullable()
        ? Conditionals.caseWhen(List.of(Logic.isNull(struct), new Literal(null, made.type()), made))
        : made;
  }
}
