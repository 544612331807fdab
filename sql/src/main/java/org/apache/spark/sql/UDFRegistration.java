package org.apache.spark.sql;

import dev.spindle.sql.session.Session;
import org.apache.spark.sql.api.java.*;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataType;

/**
 * Names user functions, for {@code callUDF} and SQL. A name hides the built-in function that has
 * it.
 */
public class UDFRegistration {
  private final Session session;

  UDFRegistration(Session session) {
    this.session = session;
  }

  public UserDefinedFunction register(String name, UserDefinedFunction function) {
    UserDefinedFunction named = function.withName(name);
    session.register(name, named::call);
    return named;
  }

  public void register(String name, UDF0<?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 0, type));
  }

  public void register(String name, UDF1<?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 1, type));
  }

  public void register(String name, UDF2<?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 2, type));
  }

  public void register(String name, UDF3<?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 3, type));
  }

  public void register(String name, UDF4<?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 4, type));
  }

  public void register(String name, UDF5<?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 5, type));
  }

  public void register(String name, UDF6<?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 6, type));
  }

  public void register(String name, UDF7<?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 7, type));
  }

  public void register(String name, UDF8<?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 8, type));
  }

  public void register(String name, UDF9<?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 9, type));
  }

  public void register(
      String name, UDF10<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 10, type));
  }

  public void register(
      String name, UDF11<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 11, type));
  }

  public void register(
      String name, UDF12<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 12, type));
  }

  public void register(
      String name, UDF13<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 13, type));
  }

  public void register(
      String name, UDF14<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 14, type));
  }

  public void register(
      String name, UDF15<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function, DataType type) {
    register(name, UserDefinedFunction.of(function, 15, type));
  }

  public void register(
      String name,
      UDF16<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
      DataType type) {
    register(name, UserDefinedFunction.of(function, 16, type));
  }

  public void register(
      String name,
      UDF17<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
      DataType type) {
    register(name, UserDefinedFunction.of(function, 17, type));
  }

  public void register(
      String name,
      UDF18<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
      DataType type) {
    register(name, UserDefinedFunction.of(function, 18, type));
  }

  public void register(
      String name,
      UDF19<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
      DataType type) {
    register(name, UserDefinedFunction.of(function, 19, type));
  }

  public void register(
      String name,
      UDF20<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
      DataType type) {
    register(name, UserDefinedFunction.of(function, 20, type));
  }

  public void register(
      String name,
      UDF21<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
      DataType type) {
    register(name, UserDefinedFunction.of(function, 21, type));
  }

  public void register(
      String name,
      UDF22<?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?> function,
      DataType type) {
    register(name, UserDefinedFunction.of(function, 22, type));
  }
}
