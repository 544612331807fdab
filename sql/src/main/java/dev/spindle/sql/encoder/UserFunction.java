package dev.spindle.sql.encoder;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Java function of columns.
 *
 * @param identity tells this function's calls from any other's
 */
public record UserFunction(
    String name,
    String identity,
    Body body,
    int arity,
    Type type,
    boolean nullable,
    boolean deterministic)
    implements Serializable {
  /** The function itself. It must not keep the array. */
  public interface Body extends Serializable {
    @Nullable Object call(@Nullable Object[] arguments) throws Exception;
  }

  public Expression bind(List<Expression> arguments, boolean javaTime) {
    if (arguments.size() != arity) {
      throw new AnalysisFailure(
          "%s takes %d arguments, but was given %d.".formatted(name, arity, arguments.size()));
    }
    Converter[] inputs =
        arguments.stream()
            .map(argument -> Converters.of(argument.type(), javaTime))
            .toArray(Converter[]::new);
    Converter output = Converters.of(type, javaTime);
    Call call =
        new Call(
                name,
                Stream.concat(arguments.stream(), Stream.of(eachRow())).toList(),
                type,
                nullable,
                (operands, batch) -> evaluate(inputs, output, operands, batch))
            .varying(identity);
    return deterministic ? call : call.nondeterministic();
  }

  /** Calls a typed function on the objects that some columns make. */
  public static <T> Call ofObjects(
      String name, ObjectEncoder.Bound<T> input, Mapper<T, ?> function, Converter output) {
    ObjectEncoder<T> encoder = input.encoder();
    Field result =
        new Field(name, output.type(), output.nullable() && !(output instanceof StructConverter));
    return new Call(
            name,
            input.columns(),
            result.type(),
            result.nullable(),
            (columns, batch) -> {
              VectorBuilder out = VectorBuilder.of(result.type().layout(), batch.size());
              try {
                for (T object : encoder.decode(Expression.evaluateAll(columns, batch))) {
                  ObjectEncoder.add(output, function.call(object), result, out);
                }
              } catch (Exception e) {
                throw Unchecked.rethrow(e);
              }
              return out.build();
            })
        .nondeterministic();
  }

  /** A last argument that is no constant, so that a call on constants is not made just once. */
  private static Expression eachRow() {
    return new Call(
        "row", List.of(), Type.BOOLEAN, false, (none, batch) -> Literal.TRUE.evaluate(batch));
  }

  private Vector evaluate(
      Converter[] inputs, Converter output, List<Expression> operands, Batch batch) {
    int rows = batch.size();
    @Nullable Object[][] columns = new Object[arity][rows];
    for (int index = 0; index < arity; index++) {
      inputs[index].read(operands.get(index).evaluate(batch), rows, columns[index]);
    }
    Field result = new Field("the result of " + name, type, nullable);
    VectorBuilder out = VectorBuilder.of(type.layout(), rows);
    @Nullable Object[] arguments = new Object[arity];
    for (int row = 0; row < rows; row++) {
      for (int index = 0; index < arity; index++) {
        arguments[index] = columns[index][row];
      }
      ObjectEncoder.add(output, call(arguments, operands), result, out);
    }
    return out.build();
  }

  private @Nullable Object call(@Nullable Object[] arguments, List<Expression> operands) {
    try {
      return body.call(arguments);
    } catch (Exception e) {
      throw new SpindleException(
          "The user function %s failed on arguments of the types %s%s: %s"
              .formatted(
                  name,
                  Expression.types(operands.subList(0, arity)),
                  Arrays.asList(arguments).contains(null) ? ", with a null among them" : "",
                  e),
          e);
    }
  }
}
