package org.apache.spark.sql;

import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.syntax.Identifiers;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.syntax.NodeText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.types.*;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** An expression over the columns of a Dataset. It is checked when a Dataset is given it. */
public class Column {
  private static final String WHEN = "when";

  private final Node node;

  public Column(String name) {
    this(SqlErrors.translating(() -> Node.column(name)));
  }

  /** Not in Spark's API. */
  public Column(Node node) {
    this.node = node;
  }

  /** Not in Spark's API: a column as it is, and any other value as a literal. */
  public static Column of(@Nullable Object value) {
    return value instanceof Column column
        ? column
        : new Column(
            SqlErrors.translating(
                () ->
                    Node.literal(
                        value instanceof Decimal number ? number.toJavaBigDecimal() : value)));
  }

  /** Not in Spark's API: a call whose arguments are as {@link #of} takes them. */
  public static Column call(String function, @Nullable Object... arguments) {
    List<Node> nodes = new ArrayList<>();
    for (Object argument : arguments) {
      nodes.add(of(argument).node);
    }
    return new Column(Node.call(function, nodes));
  }

  /** Not in Spark's API. */
  public static Column[] named(String first, String... others) {
    return Stream.concat(Stream.of(first), Arrays.stream(others))
        .map(Column::new)
        .toArray(Column[]::new);
  }

  /** Not in Spark's API. */
  public static Column[] array(Seq<Column> columns) {
    return Seqs.list(columns).toArray(new Column[0]);
  }

  /** Not in Spark's API. */
  public static List<Node> nodes(Column... columns) {
    return Arrays.stream(columns).map(Column::syntax).toList();
  }

  /** Not in Spark's API. */
  public final Node syntax() {
    return node;
  }

  public <U> TypedColumn<Object, U> as(Encoder<U> encoder) {
    return new TypedColumn<>(node, encoder);
  }

  public Column equalTo(@Nullable Object other) {
    return call("=", this, other);
  }

  public Column notEqual(@Nullable Object other) {
    return call("not", equalTo(other));
  }

  public Column gt(@Nullable Object other) {
    return call(">", this, other);
  }

  public Column lt(@Nullable Object other) {
    return call("<", this, other);
  }

  public Column geq(@Nullable Object other) {
    return call(">=", this, other);
  }

  public Column leq(@Nullable Object other) {
    return call("<=", this, other);
  }

  public Column eqNullSafe(@Nullable Object other) {
    return call("<=>", this, other);
  }

  public Column plus(@Nullable Object other) {
    return call("+", this, other);
  }

  public Column minus(@Nullable Object other) {
    return call("-", this, other);
  }

  public Column multiply(@Nullable Object other) {
    return call("*", this, other);
  }

  public Column divide(@Nullable Object other) {
    return call("/", this, other);
  }

  public Column mod(@Nullable Object other) {
    return call("%", this, other);
  }

  public Column and(Column other) {
    return call("and", this, other);
  }

  public Column or(Column other) {
    return call("or", this, other);
  }

  public Column bitwiseAND(@Nullable Object other) {
    return call("&", this, other);
  }

  public Column bitwiseOR(@Nullable Object other) {
    return call("|", this, other);
  }

  public Column bitwiseXOR(@Nullable Object other) {
    return call("^", this, other);
  }

  public Column unary_$minus() {
    return call("negative", this);
  }

  public Column unary_$bang() {
    return call("not", this);
  }

  public Column $eq$eq$eq(@Nullable Object other) {
    return equalTo(other);
  }

  public Column $eq$bang$eq(@Nullable Object other) {
    return notEqual(other);
  }

  public Column $greater(@Nullable Object other) {
    return gt(other);
  }

  public Column $less(@Nullable Object other) {
    return lt(other);
  }

  public Column $greater$eq(@Nullable Object other) {
    return geq(other);
  }

  public Column $less$eq(@Nullable Object other) {
    return leq(other);
  }

  public Column $less$eq$greater(@Nullable Object other) {
    return eqNullSafe(other);
  }

  public Column $plus(@Nullable Object other) {
    return plus(other);
  }

  public Column $minus(@Nullable Object other) {
    return minus(other);
  }

  public Column $times(@Nullable Object other) {
    return multiply(other);
  }

  public Column $div(@Nullable Object other) {
    return divide(other);
  }

  public Column $percent(@Nullable Object other) {
    return mod(other);
  }

  public Column $amp$amp(@Nullable Object other) {
    return and(of(other));
  }

  public Column $bar$bar(@Nullable Object other) {
    return or(of(other));
  }

  public Column between(@Nullable Object low, @Nullable Object high) {
    return geq(low).and(leq(high));
  }

  public Column when(Column condition, @Nullable Object value) {
    return continuedCase("when", condition, of(value));
  }

  public Column otherwise(@Nullable Object value) {
    return continuedCase("otherwise", of(value));
  }

  public Column isNaN() {
    return call("isnan", this);
  }

  public Column isNull() {
    return call("isnull", this);
  }

  public Column isNotNull() {
    return call("isnotnull", this);
  }

  public Column isin(Object... values) {
    return isInCollection(Arrays.asList(values));
  }

  public Column isin(Seq<Object> values) {
    return isInCollection(Seqs.list(values));
  }

  public Column isInCollection(Iterable<?> values) {
    List<Node> arguments = new ArrayList<>(List.of(node));
    values.forEach(value -> arguments.add(of(value).node));
    return new Column(Node.call("in", arguments));
  }

  public Column like(String pattern) {
    return call("like", this, pattern);
  }

  public Column ilike(String pattern) {
    return call("ilike", this, pattern);
  }

  public Column rlike(String pattern) {
    return call("rlike", this, pattern);
  }

  public Column contains(@Nullable Object other) {
    return call("contains", this, other);
  }

  public Column startsWith(Column prefix) {
    return call("startswith", this, prefix);
  }

  public Column startsWith(String prefix) {
    return startsWith(of(prefix));
  }

  public Column endsWith(Column suffix) {
    return call("endswith", this, suffix);
  }

  public Column endsWith(String suffix) {
    return endsWith(of(suffix));
  }

  public Column substr(Column start, Column length) {
    return call("substr", this, start, length);
  }

  public Column substr(int start, int length) {
    return substr(of(start), of(length));
  }

  public Column apply(Object key) {
    return new Column(new Node.Extract(node, of(key).node));
  }

  public Column getItem(Object key) {
    return apply(key);
  }

  public Column getField(String name) {
    return apply(name);
  }

  public Column withField(String name, Column value) {
    return new Column(new Node.UpdateField(node, Identifiers.split(name), value.node));
  }

  public Column dropFields(Seq<String> names) {
    Node struct = node;
    for (String name : Seqs.list(names)) {
      struct = new Node.UpdateField(struct, Identifiers.split(name), null);
    }
    return new Column(struct);
  }

  public Column name(String alias) {
    return new Column(node.as(alias));
  }

  public Column alias(String alias) {
    return name(alias);
  }

  public Column as(String alias) {
    return name(alias);
  }

  public Column as(String[] aliases) {
    return new Column(new Node.Alias(node, List.of(aliases), null));
  }

  public Column as(Seq<String> aliases) {
    return new Column(new Node.Alias(node, Seqs.list(aliases), null));
  }

  public Column as(String alias, Metadata metadata) {
    return new Column(new Node.Alias(node, List.of(alias), metadata.json()));
  }

  public Column cast(DataType type) {
    return new Column(new Node.Cast(node, Schemas.type(type), false));
  }

  public Column cast(String type) {
    return cast(DataType.fromDDL(type));
  }

  public Column try_cast(DataType type) {
    return new Column(new Node.Cast(node, Schemas.type(type), true));
  }

  public Column try_cast(String type) {
    return try_cast(DataType.fromDDL(type));
  }

  public Column asc() {
    return asc_nulls_first();
  }

  public Column asc_nulls_first() {
    return ordered(true, true);
  }

  public Column asc_nulls_last() {
    return ordered(true, false);
  }

  public Column desc() {
    return desc_nulls_last();
  }

  public Column desc_nulls_first() {
    return ordered(false, true);
  }

  public Column desc_nulls_last() {
    return ordered(false, false);
  }

  public Column over(WindowSpec window) {
    return window.withAggregate(this);
  }

  public Column over() {
    return over(Window.partitionBy());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column that && node.equals(that.node);
  }

  @Override
  public int hashCode() {
    return node.hashCode();
  }

  @Override
  public String toString() {
    return NodeText.of(node);
  }

  private Column ordered(boolean ascending, boolean nullsFirst) {
    return new Column(new Node.Order(Node.Order.of(node).child(), ascending, nullsFirst));
  }

  private Column continuedCase(String method, Column... more) {
    if (!(node instanceof Node.Invocation open)
        || !open.name().equals(WHEN)
        || open.arguments().size() % 2 != 0) {
      throw new IllegalArgumentException(
          method + "() can only follow when(), and nothing can follow otherwise().");
    }
    return new Column(
        Node.call(WHEN, Stream.concat(open.arguments().stream(), nodes(more).stream()).toList()));
  }
}
