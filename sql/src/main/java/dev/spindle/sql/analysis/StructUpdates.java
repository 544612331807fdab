package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.NestedVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rebuilds structs with other fields. A null struct stays null. */
final class StructUpdates {
  /** Stands, among the places of the old fields, for the new value. */
  private static final int NEW = -1;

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
    List<Field> old = struct.type().fields();
    List<Integer> places = new ArrayList<>();
    for (int index = 0; index < old.size(); index++) {
      if (!old.get(index).name().equalsIgnoreCase(name)) {
        places.add(index);
      } else if (replacement != null) {
        places.add(NEW);
      }
    }
    if (replacement != null && !places.contains(NEW)) {
      places.add(NEW);
    }
    if (places.isEmpty()) {
      throw new AnalysisFailure("Cannot drop every field of a struct. Drop the struct instead.");
    }
    Expression added = replacement == null ? new Literal(null, Type.NULL) : replacement;
    Type type =
        Type.struct(
            places.stream()
                .map(
                    place ->
                        place == NEW
                            ? new Field(name, added.type(), added.nullable())
                            : old.get(place))
                .toList());
    int[] sources = places.stream().mapToInt(Integer::intValue).toArray();
    return new Call(
            "update_fields",
            List.of(struct, added),
            type,
            struct.nullable(),
            (arguments, batch) -> rebuild(arguments, batch, sources))
        .varying(name);
  }

  private static Vector rebuild(List<Expression> arguments, Batch batch, int[] sources) {
    NestedVector structs = (NestedVector) arguments.get(0).evaluate(batch);
    Vector added = arguments.get(1).evaluate(batch);
    VectorBuilder out = VectorBuilder.of(Layout.NESTED, batch.size());
    for (int row = 0; row < batch.size(); row++) {
      @Nullable Object[] fields = structs.isNull(row) ? null : new Object[sources.length];
      for (int index = 0; fields != null && index < sources.length; index++) {
        fields[index] = sources[index] == NEW ? added.get(row) : structs.parts(row)[sources[index]];
      }
      out.add(fields);
    }
    return out.build();
  }
}
