package dev.spindle.sql.function.logic;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Conditionals;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.LongVector;
import java.util.ArrayList;
import java.util.List;

/** Functions that choose one of their arguments. */
public final class Choices {
  public static final String SIGNATURES =
      """
      case when(any, any, any*)
      if(boolean, any, any)
      coalesce(any, any*)
      nvl ifnull(any, any)
      nvl2(any, any, any)
      nullif(any, any)
      nullifzero(any)
      zeroifnull(any)
      nanvl(double/float, double/float)
      greatest(any, any, any*)
      least(any, any, any*)
      raise_error(string)
      typeof(any)
      assert_true(boolean, string?)
      """;

  private static final Literal NULL = new Literal(null, Type.NULL);

  private Choices() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "case", "if" -> caseWhen(call);
      case "coalesce", "nvl" -> Conditionals.coalesce(call.unified().arguments());
      case "nvl2" ->
          caseWhen(call.with(Kernels.fold(Logic.isNotNull(call.get(0))), call.get(1), call.get(2)));
      case "nullif" -> nullIf(call);
      case "nullifzero" -> nullIf(call.with(call.get(0), Literal.of(0)));
      case "zeroifnull" ->
          Conditionals.coalesce(call.with(call.get(0), Literal.of(0)).unified().arguments());
      case "nanvl" -> {
        Invocation same = call.unified();
        Expression isNan = Kernels.fold(Predicates.bind(same.named("isnan").with(same.get(0))));
        yield caseWhen(same.with(isNan, same.get(1), same.get(0)));
      }
      case "greatest" -> extreme(call, 1);
      case "least" -> extreme(call, -1);
      case "typeof" -> Literal.of(call.type(0).toString());
      case "raise_error" -> raise(call);
      case "assert_true" -> {
        Expression message =
            call.count() > 1
                ? call.get(1)
                : Literal.of("The condition of assert_true does not hold.");
        yield caseWhen(
            call.with(call.get(0), NULL, raise(call.named("raise_error").with(message))));
      }
      default -> throw call.unknown();
    };
  }

  private static Expression caseWhen(Invocation call) {
    List<Expression> branches = new ArrayList<>(call.arguments());
    if (branches.size() % 2 == 0) {
      branches.add(NULL);
    }
    List<Integer> valueAt = new ArrayList<>();
    for (int index = 0; index < branches.size(); index++) {
      Expression branch = branches.get(index);
      if (index % 2 == 1 || index == branches.size() - 1) {
        valueAt.add(index);
      } else if (branch.type().kind() == Kind.BOOLEAN || branch.type().kind() == Kind.NULL) {
        branches.set(index, Casts.cast(branch, Type.BOOLEAN, call.zone()));
      } else {
        throw call.failure("needs boolean conditions, but got " + branch.type());
      }
    }
    List<Expression> values =
        Coercion.unify(call.name(), valueAt.stream().map(branches::get).toList(), call.zone());
    for (int index = 0; index < values.size(); index++) {
      branches.set(valueAt.get(index), values.get(index));
    }
    return Conditionals.caseWhen(branches);
  }

  private static Expression nullIf(Invocation call) {
    Expression equal =
        Predicates.compare(
            Comparison.EQUAL, call.with(ColumnRef.all(Expression.types(call.arguments()))));
    return call.returning(
        call.type(0),
        true,
        (arguments, batch) -> {
          Batch values = Expression.evaluateAll(arguments, batch);
          LongVector same = (LongVector) equal.evaluate(values);
          boolean[] nulls = new boolean[batch.size()];
          for (int row = 0; row < nulls.length; row++) {
            nulls[row] =
                values.column(0).isNull(row) || (!same.isNull(row) && same.values()[row] != 0);
          }
          return values.column(0).withNulls(nulls);
        });
  }

  private static Expression extreme(Invocation given, int direction) {
    Invocation call = given.unified();
    Type type = call.type(0);
    if (type.kind() != Kind.STRING
        && given.arguments().stream().anyMatch(value -> value.type().kind() == Kind.STRING)) {
      throw given.wrongTypes();
    }
    call.requireOrdered(type);
    return call.returning(
        type,
        call.arguments().stream().allMatch(Expression::nullable),
        Kernels.toObjectWithNulls(
            type,
            in -> {
              int best = 0;
              for (int index = 1; index < in.count(); index++) {
                if (!in.isNull(index)
                    && (in.isNull(best)
                        || Integer.signum(
                                in.vector(index).compare(in.row(), in.vector(best), in.row()))
                            == direction)) {
                  best = index;
                }
              }
              return in.get(best);
            }));
  }

  private static Expression raise(Invocation call) {
    return call.returning(
        Type.NULL,
        true,
        Kernels.toObjectWithNulls(
            Type.NULL,
            in -> {
              throw new SpindleException(in.isNull(0) ? "null" : in.text(0));
            }));
  }
}
