package org.apache.spark.sql.expressions;

import dev.spindle.sql.encoder.UserBodies;
import dev.spindle.sql.encoder.UserFunction;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.syntax.Node;
import java.io.Serializable;
import java.util.UUID;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.Seq;

/** A Java function that can be applied to columns. Each change returns a new one. */
public class UserDefinedFunction implements Serializable {
  private static final long serialVersionUID = 1;

  private final UserFunction function;

  private UserDefinedFunction(UserFunction function) {
    this.function = function;
  }

  /** For the engine: the function is one of {@code UDF0} to {@code UDF22}, as the arity says. */
  public static UserDefinedFunction of(Object function, int arity, DataType type) {
    return new UserDefinedFunction(
        new UserFunction(
            "UDF",
            UUID.randomUUID().toString(),
            UserBodies.of(function, arity),
            arity,
            Schemas.type(type),
            true,
            true));
  }

  /** For the engine. */
  public final UserFunction function() {
    return function;
  }

  public String name() {
    return function.name();
  }

  public boolean nullable() {
    return function.nullable();
  }

  public boolean deterministic() {
    return function.deterministic();
  }

  public Column apply(Column... arguments) {
    return new Column(new Node.Custom(name(), Column.nodes(arguments), function::bind));
  }

  public Column apply(Seq<Column> arguments) {
    return apply(Column.array(arguments));
  }

  public UserDefinedFunction withName(String name) {
    return with(name, nullable(), deterministic());
  }

  public UserDefinedFunction asNonNullable() {
    return with(name(), false, deterministic());
  }

  public UserDefinedFunction asNondeterministic() {
    return with(name(), nullable(), false);
  }

  private UserDefinedFunction with(String name, boolean nullable, boolean deterministic) {
    return new UserDefinedFunction(
        new UserFunction(
            name,
            function.identity(),
            function.body(),
            function.arity(),
            function.type(),
            nullable,
            deterministic));
  }
}
