package org.apache.spark.sql.expressions;

import dev.spindle.sql.encoder.ObjectEncoder;
import dev.spindle.sql.encoder.UserAggregator;
import dev.spindle.sql.encoder.UserBodies;
import dev.spindle.sql.encoder.UserFunction;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.syntax.Node;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.Seq;

/** A Java function or aggregator that can be applied to columns. Each change returns a new one. */
public class UserDefinedFunction implements Serializable {
  private static final long serialVersionUID = 1;

  private interface Caller extends Serializable {
    Node call(UserDefinedFunction function, List<Node> arguments);
  }

  private final String name;
  private final boolean nullable;
  private final boolean deterministic;
  private final Caller caller;

  private UserDefinedFunction(String name, boolean nullable, boolean deterministic, Caller caller) {
    this.name = name;
    this.nullable = nullable;
    this.deterministic = deterministic;
    this.caller = caller;
  }

  /** For the engine: the function is one of {@code UDF0} to {@code UDF22}, as the arity says. */
  public static UserDefinedFunction of(Object function, int arity, DataType type) {
    String identity = UUID.randomUUID().toString();
    UserFunction.Body body = UserBodies.of(function, arity);
    return new UserDefinedFunction(
        "UDF",
        true,
        true,
        (self, arguments) ->
            new Node.Custom(
                self.name,
                arguments,
                new UserFunction(
                        self.name,
                        identity,
                        body,
                        arity,
                        Schemas.type(type),
                        self.nullable,
                        self.deterministic)
                    ::bind));
  }

  /** For the engine. */
  public static <I> UserDefinedFunction of(Aggregator<I, ?, ?> aggregator, Encoder<I> input) {
    Node.AggregateBinder binder = new UserAggregator<>(aggregator, ObjectEncoder.of(input), true);
    return new UserDefinedFunction(
        aggregator.name(),
        true,
        true,
        (self, arguments) ->
            new Node.CustomAggregate(self.name.toLowerCase(Locale.ROOT), arguments, null, binder));
  }

  /** For the engine. */
  public final Node call(List<Node> arguments) {
    return caller.call(this, arguments);
  }

  public String name() {
    return name;
  }

  public boolean nullable() {
    return nullable;
  }

  public boolean deterministic() {
    return deterministic;
  }

  public Column apply(Column... arguments) {
    return new Column(call(Column.nodes(arguments)));
  }

  public Column apply(Seq<Column> arguments) {
    return apply(Column.array(arguments));
  }

  public UserDefinedFunction withName(String newName) {
    return new UserDefinedFunction(newName, nullable, deterministic, caller);
  }

  public UserDefinedFunction asNonNullable() {
    return new UserDefinedFunction(name, false, deterministic, caller);
  }

  public UserDefinedFunction asNondeterministic() {
    return new UserDefinedFunction(name, nullable, false, caller);
  }
}
