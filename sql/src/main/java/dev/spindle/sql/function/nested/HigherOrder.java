package dev.spindle.sql.function.nested;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.NestedVector;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Functions that apply a lambda to the parts of an array or a map. A lambda's variables are an
 * element and its index, a key and its value, or for {@code zip_with} an element of each array.
 */
public final class HigherOrder {
  /** Makes one row's result of its parts, and of the lambda's values from {@code first} on. */
  private interface Collector extends Serializable {
    @Nullable Object collect(@Nullable Object[] parts, Vector values, int first, int count);
  }

  private HigherOrder() {}

  /** The placeholder for a variable of a lambda that is applied to the collection. */
  public static Expression variable(
      String function, String id, int position, Expression collection) {
    return Lambda.variable(id, position, variables(function, collection.type()).get(position));
  }

  /** The placeholder for the value that {@link #aggregate} carries along. */
  public static Expression accumulator(String id, Expression initial) {
    return Lambda.variable(id, 1, new Field("accumulator", initial.type(), true));
  }

  /** For {@code zip_with}, the collection is the two arrays zipped. */
  public static Expression bind(
      String function, String id, Expression collection, Expression body) {
    Type type = collection.type();
    List<Field> variables = variables(function, type);
    boolean tests = Set.of("filter", "map_filter", "exists", "forall").contains(function);
    if (tests && body.type().kind() != Kind.BOOLEAN && body.type().kind() != Kind.NULL) {
      throw new AnalysisFailure(
          "The lambda of `" + function + "` must yield a boolean, but yields " + body.type() + ".");
    }
    Type result =
        switch (function) {
          case "transform", "zip_with" -> Type.array(body.type(), body.nullable());
          case "transform_keys" -> Type.map(body.type(), type.part(1), variables.get(1).nullable());
          case "transform_values" -> Type.map(type.part(0), body.type(), body.nullable());
          case "exists", "forall" -> Type.BOOLEAN;
          default -> type;
        };
    Collector collector = collector(function, result);
    List<Expression> given = new ArrayList<>(List.of(collection));
    Lambda lambda = new Lambda(id, body, given);
    boolean zipped = function.equals("zip_with");
    Kernel kernel =
        (arguments, batch) -> {
          NestedVector input = (NestedVector) arguments.get(0).evaluate(batch);
          int width = type.fields().size();
          int[] starts = new int[batch.size() + 1];
          for (int row = 0; row < batch.size(); row++) {
            starts[row + 1] =
                starts[row] + (input.isNull(row) ? 0 : input.parts(row).length / width);
          }
          int[] owners = new int[starts[batch.size()]];
          VectorBuilder first = VectorBuilder.of(variables.get(0).type().layout(), owners.length);
          VectorBuilder second = VectorBuilder.of(variables.get(1).type().layout(), owners.length);
          for (int row = 0; row < batch.size(); row++) {
            @Nullable Object[] parts = input.parts(row);
            for (int index = 0; index < starts[row + 1] - starts[row]; index++) {
              owners[starts[row] + index] = row;
              if (zipped && parts[index] instanceof Object[] pair) {
                first.add(pair[0]);
                second.add(pair[1]);
              } else {
                first.add(parts[index * width]);
                second.add(width == 1 ? (Object) (long) index : parts[index * width + 1]);
              }
            }
          }
          Vector values =
              lambda.apply(
                  first.build(),
                  second.build(),
                  evaluate(arguments, 1, batch),
                  owners,
                  owners.length);
          VectorBuilder out = VectorBuilder.of(result.layout(), batch.size());
          for (int row = 0; row < batch.size(); row++) {
            out.add(
                input.isNull(row)
                    ? null
                    : collector.collect(
                        input.parts(row), values, starts[row], starts[row + 1] - starts[row]));
          }
          return out.build();
        };
    boolean nullable = collection.nullable() || (result.kind() == Kind.BOOLEAN && body.nullable());
    return identified(new Call(function, given, result, nullable, kernel), id, body);
  }

  /** Folds an array's elements into one value. The steps of all rows are taken together. */
  public static Expression aggregate(
      String id, Expression array, Expression initial, Expression merge) {
    Type element = variables("aggregate", array.type()).get(0).type();
    Type type = initial.type();
    if (!merge.type().toString().equals(type.toString())) {
      throw new AnalysisFailure(
          "The lambda of `aggregate` yields "
              + merge.type()
              + ", but its initial value is "
              + type
              + ". Cast them to one type.");
    }
    List<Expression> given = new ArrayList<>(List.of(array, initial));
    Lambda lambda = new Lambda(id, merge, given);
    Kernel kernel =
        (arguments, batch) -> {
          NestedVector input = (NestedVector) arguments.get(0).evaluate(batch);
          Vector initials = arguments.get(1).evaluate(batch);
          Batch captured = evaluate(arguments, 2, batch);
          @Nullable Object[] states = new Object[batch.size()];
          for (int row = 0; row < states.length; row++) {
            states[row] = input.isNull(row) ? null : initials.get(row);
          }
          int[] open = Rows.range(0, batch.size());
          for (int step = 0; open.length > 0; step++) {
            int index = step;
            open =
                Arrays.stream(open)
                    .filter(row -> !input.isNull(row) && input.parts(row).length > index)
                    .toArray();
            VectorBuilder elements = VectorBuilder.of(element.layout(), open.length);
            VectorBuilder before = VectorBuilder.of(type.layout(), open.length);
            for (int row : open) {
              elements.add(input.parts(row)[index]);
              before.add(states[row]);
            }
            Vector after =
                lambda.apply(elements.build(), before.build(), captured, open, open.length);
            for (int at = 0; at < open.length; at++) {
              states[open[at]] = after.get(at);
            }
          }
          VectorBuilder out = VectorBuilder.of(type.layout(), states.length);
          Arrays.asList(states).forEach(out::add);
          return out.build();
        };
    return identified(new Call("aggregate", given, merge.type(), true, kernel), id, merge);
  }

  private static Expression identified(Call call, String id, Expression body) {
    return body.deterministic() ? call.varying(id) : call.nondeterministic();
  }

  private static Batch evaluate(List<Expression> arguments, int from, Batch batch) {
    return Expression.evaluateAll(arguments.subList(from, arguments.size()), batch);
  }

  private static List<Field> variables(String function, Type collection) {
    Kind wanted =
        function.startsWith("transform_") || function.equals("map_filter") ? Kind.MAP : Kind.ARRAY;
    if (collection.kind() != wanted) {
      throw new AnalysisFailure(
          "Argument 1 of `"
              + function
              + "` must be "
              + wanted.sqlName()
              + ", but is "
              + collection
              + ".");
    } else if (function.equals("zip_with")) {
      return collection.part(0).fields();
    }
    return wanted == Kind.MAP
        ? collection.fields()
        : List.of(collection.fields().get(0), new Field("index", Type.INT, false));
  }

  private static Collector collector(String function, Type result) {
    return switch (function) {
      case "exists" -> (parts, values, first, count) -> decide(values, first, count, 1);
      case "forall" -> (parts, values, first, count) -> decide(values, first, count, 0);
      case "filter", "map_filter" -> HigherOrder::keep;
      case "transform_keys" ->
          (parts, values, first, count) ->
              Maps.checked(result, replace(parts, 0, values, first, count));
      case "transform_values" ->
          (parts, values, first, count) -> replace(parts, 1, values, first, count);
      default -> (parts, values, first, count) -> replace(parts, 0, values, first, count);
    };
  }

  private static @Nullable Object decide(Vector values, int first, int count, long decisive) {
    boolean unknown = false;
    for (int at = first; at < first + count; at++) {
      if (values.isNull(at)) {
        unknown = true;
      } else if (((LongVector) values).values()[at] == decisive) {
        return decisive;
      }
    }
    return unknown ? null : (Object) (decisive ^ 1);
  }

  private static Object keep(@Nullable Object[] parts, Vector values, int first, int count) {
    List<@Nullable Object> kept = new ArrayList<>();
    for (int part = 0; part < parts.length; part++) {
      if (values.get(first + part / (parts.length / count)) instanceof Long truth && truth != 0) {
        kept.add(parts[part]);
      }
    }
    return kept.toArray();
  }

  /** Replaces each element, each key, or from offset 1 each value. */
  private static @Nullable Object[] replace(
      @Nullable Object[] parts, int offset, Vector values, int first, int count) {
    @Nullable Object[] replaced = parts.clone();
    for (int index = 0; index < count; index++) {
      replaced[index * (parts.length / count) + offset] = values.get(first + index);
    }
    return replaced;
  }
}
