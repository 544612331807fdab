package org.apache.spark.sql;

import dev.spindle.sql.syntax.Node;

/** A column whose values, selected from a Dataset of {@code T}, become objects of {@code U}. */
public class TypedColumn<T, U> extends Column {
  private final Encoder<U> encoder;

  TypedColumn(Node node, Encoder<U> encoder) {
    super(node);
    this.encoder = encoder;
  }

  public Encoder<U> encoder() {
    return encoder;
  }

  @Override
  public TypedColumn<T, U> name(String alias) {
    return new TypedColumn<>(syntax().as(alias), encoder);
  }
}
