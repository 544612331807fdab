package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resolved expression with its names.
 *
 * @param text how it reads inside the name of a larger expression
 * @param name its name as a column
 * @param source the input's column, if it is nothing but that
 * @param metadata as JSON
 */
record Term(
    Expression expression,
    String text,
    String name,
    @Nullable Attribute source,
    @Nullable String metadata) {
  Term(Expression expression, String text) {
    this(expression, text, text, null, null);
  }

  static List<Expression> expressions(List<Term> terms) {
    return terms.stream().map(Term::expression).toList();
  }

  static List<String> texts(List<Term> terms) {
    return terms.stream().map(Term::text).toList();
  }

  Term named(String other) {
    return new Term(expression, text, other, null, metadata);
  }

  Attribute attribute(boolean nullable) {
    Field field = new Field(name, expression.type(), nullable);
    return source == null ? Attribute.of(field, metadata) : source.revealed().with(field);
  }
}
