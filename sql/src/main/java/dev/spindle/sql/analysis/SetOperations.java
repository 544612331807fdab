package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Unions, intersections and differences. The left side names the columns. */
public final class SetOperations {
  private SetOperations() {}

  /** Keeps duplicates. */
  public static Relation union(Relation left, Relation right) {
    return combine(
        "A union",
        left,
        right,
        (first, second) -> first || second,
        (first, second) -> Plans.union(List.of(first, second)));
  }

  public static Relation intersect(Relation left, Relation right, boolean all) {
    left.columns().forEach(column -> Checks.comparable(column, "intersect"));
    return combine(
        "An intersection",
        left,
        right,
        (first, second) -> first && second,
        (first, second) -> Plans.intersect(first, second, all));
  }

  public static Relation except(Relation left, Relation right, boolean all) {
    left.columns().forEach(column -> Checks.comparable(column, "subtract"));
    return combine(
        "A difference",
        left,
        right,
        (first, second) -> first,
        (first, second) -> Plans.except(first, second, all));
  }

  /** Matches columns, and the fields of structs, by name. */
  public static Relation unionByName(Relation left, Relation right, boolean allowMissing) {
    List<Field> merged = merged(left.fields(), right.fields(), allowMissing);
    return union(arranged(left, merged), arranged(right, merged));
  }

  /**
   * Puts the fields of the structs in a value in the order of a type's, with nulls for any it
   * lacks.
   */
  static Expression arranged(Expression value, Type like) {
    Type type = value.type();
    Type result = arrangedType(type, like);
    if (result.equals(type)) {
      return value;
    }
    return new Call(
        "arrange",
        List.of(value),
        result,
        value.nullable(),
        (arguments, batch) -> {
          Vector values = arguments.get(0).evaluate(batch);
          UnaryOperator<@Nullable Object> arrangement = arrangement(type, result);
          VectorBuilder out = VectorBuilder.of(Layout.NESTED, batch.size());
          for (int row = 0; row < batch.size(); row++) {
            out.add(arrangement.apply(values.get(row)));
          }
          return out.build();
        });
  }

  private static UnaryOperator<@Nullable Object> arrangement(Type from, Type to) {
    if (from.equals(to)) {
      return value -> value;
    }
    boolean isStruct = to.kind() == Kind.STRUCT;
    int count = to.fields().size();
    int[] sources =
        IntStream.range(0, count)
            .map(index -> indexOf(from.fields(), to.fields().get(index).name()))
            .toArray();
    List<UnaryOperator<@Nullable Object>> parts = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      parts.add(
          sources[index] < 0
              ? value -> value
              : arrangement(from.part(sources[index]), to.part(index)));
    }
    return value -> {
      if (!(value instanceof Object[] given)) {
        return null;
      }
      @Nullable Object[] made = new Object[isStruct ? count : given.length];
      for (int index = 0; index < made.length; index++) {
        int source = isStruct ? sources[index] : index;
        made[index] = source < 0 ? null : parts.get(index % count).apply(given[source]);
      }
      return made;
    };
  }

  private static Type arrangedType(Type type, Type like) {
    if (type.kind() != like.kind() || type.layout() != Layout.NESTED) {
      return type;
    }
    List<Field> fields = new ArrayList<>();
    for (Field wanted : like.fields()) {
      int index = indexOf(type.fields(), wanted.name());
      fields.add(
          index < 0
              ? new Field(wanted.name(), wanted.type(), true)
              : new Field(
                  wanted.name(),
                  arrangedType(type.part(index), wanted.type()),
                  type.fields().get(index).nullable()));
    }
    return new Type(type.kind(), 0, 0, fields);
  }

  private static List<Field> merged(List<Field> left, List<Field> right, boolean allowMissing) {
    List<Field> fields = new ArrayList<>();
    for (Field field : Stream.concat(left.stream(), right.stream()).toList()) {
      int inLeft = indexOf(left, field.name());
      int inRight = indexOf(right, field.name());
      if (!allowMissing && (inLeft < 0 || inRight < 0)) {
        throw new AnalysisFailure(
            "Only one side of the union has `%s`.%s Pass allowMissingColumns to fill the other with nulls."
                .formatted(
                    field.name(),
                    Names.suggestion(field.name(), Field.names(inLeft < 0 ? left : right))));
      }
      if (indexOf(fields, field.name()) < 0) {
        Type type = field.type();
        Type other = inRight < 0 ? type : right.get(inRight).type();
        fields.add(
            type.kind() == other.kind() && type.layout() == Layout.NESTED
                ? new Field(
                    field.name(),
                    new Type(
                        type.kind(), 0, 0, merged(type.fields(), other.fields(), allowMissing)),
                    true)
                : field);
      }
    }
    return fields;
  }

  private static int indexOf(List<Field> fields, String name) {
    int[] found =
        IntStream.range(0, fields.size())
            .filter(index -> fields.get(index).name().equalsIgnoreCase(name))
            .toArray();
    if (found.length > 1) {
      throw new AnalysisFailure(
          "Cannot match by name, since there are two named `" + name + "`. Rename or drop one.");
    }
    return found.length == 0 ? -1 : found[0];
  }

  private static Relation arranged(Relation side, List<Field> like) {
    List<Expression> values = new ArrayList<>();
    List<Attribute> columns = new ArrayList<>();
    for (Field wanted : like) {
      int index = indexOf(side.fields(), wanted.name());
      Expression value =
          index < 0
              ? new Literal(null, wanted.type())
              : arranged(side.column(index), wanted.type());
      Field field = new Field(wanted.name(), value.type(), value.nullable());
      values.add(value);
      columns.add(index < 0 ? Attribute.of(field, null) : side.attributes().get(index).with(field));
    }
    return side.next(Plans.project(side.plan(), values, Field.names(like)), columns);
  }

  private static Relation combine(
      String what,
      Relation left,
      Relation right,
      BiPredicate<Boolean, Boolean> nullable,
      BinaryOperator<RelNode> operation) {
    if (left.width() != right.width()) {
      throw new AnalysisFailure(
          "%s needs as many columns on each side, but they are %s and %s."
              .formatted(what, left.names(), right.names()));
    }
    ZoneId zone = left.environment().zone();
    List<Expression> firsts = new ArrayList<>();
    List<Expression> seconds = new ArrayList<>();
    List<Attribute> columns = new ArrayList<>();
    for (int index = 0; index < left.width(); index++) {
      Attribute first = left.attributes().get(index);
      Attribute second = right.attributes().get(index);
      Type type =
          commonType(first.type(), second.type())
              .orElseThrow(
                  () ->
                      new AnalysisFailure(
                          "%s matches columns by position, and cannot match `%s` (%s) with `%s` (%s). Cast or reorder them."
                              .formatted(
                                  what, first.name(), first.type(), second.name(), second.type())));
      firsts.add(Casts.cast(left.column(index), type, zone));
      seconds.add(Casts.cast(right.column(index), type, zone));
      columns.add(
          first.with(
              new Field(
                  first.name(),
                  type,
                  nullable.test(firsts.get(index).nullable(), seconds.get(index).nullable()))));
    }
    return left.next(operation.apply(cast(left, firsts), cast(right, seconds)), columns);
  }

  /** Structs whose fields have the same types match by position, whatever those are named. */
  private static Optional<Type> commonType(Type first, Type second) {
    Type renamed = namedLike(second, first);
    return Coercion.commonType(
        List.of(first, renamed.toString().equals(first.toString()) ? renamed : second));
  }

  private static Type namedLike(Type type, Type like) {
    return type.kind() != like.kind()
            || type.layout() != Layout.NESTED
            || type.fields().size() != like.fields().size()
        ? type
        : new Type(
            type.kind(),
            0,
            0,
            IntStream.range(0, like.fields().size())
                .mapToObj(
                    index ->
                        new Field(
                            like.fields().get(index).name(),
                            namedLike(type.part(index), like.part(index)),
                            type.fields().get(index).nullable()))
                .toList());
  }

  private static RelNode cast(Relation side, List<Expression> values) {
    return values.equals(side.columns())
        ? side.plan()
        : Plans.project(side.plan(), values, side.names());
  }
}
