package org.apache.spark.sql;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.encoder.ObjectEncoder;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.session.Frame;
import dev.spindle.sql.session.Groups;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.CoGroupFunction;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import scala.Tuple2;
import scala.Tuple3;

/** Objects grouped by a key that a function gave them. */
public class KeyValueGroupedDataset<K, V> {
  private final SparkSession session;
  private final Groups<K, V> groups;

  KeyValueGroupedDataset(SparkSession session, Groups<K, V> groups) {
    this.session = session;
    this.groups = groups;
  }

  public Dataset<K> keys() {
    return rows(groups::keys).as(groups.keyEncoder());
  }

  public <W> KeyValueGroupedDataset<K, W> mapValues(
      MapFunction<V, W> function, Encoder<W> encoder) {
    return new KeyValueGroupedDataset<>(
        session,
        SqlErrors.translating(() -> groups.mapValues(function::call, ObjectEncoder.of(encoder))));
  }

  public <U> Dataset<U> mapGroups(MapGroupsFunction<K, V, U> function, Encoder<U> encoder) {
    return flatMapGroups(
        (key, values) -> Collections.singleton(function.call(key, values)).iterator(), encoder);
  }

  public <U> Dataset<U> flatMapGroups(FlatMapGroupsFunction<K, V, U> function, Encoder<U> encoder) {
    return flatMapSortedGroups(new Column[0], function, encoder);
  }

  public <U> Dataset<U> flatMapSortedGroups(
      Column[] order, FlatMapGroupsFunction<K, V, U> function, Encoder<U> encoder) {
    return session.dataset(
        () -> groups.flatMap(Column.nodes(order), function, ObjectEncoder.of(encoder)));
  }

  public Dataset<Tuple2<K, V>> reduceGroups(ReduceFunction<V> function) {
    Encoder<Tuple2<K, V>> pairs = Encoders.tuple(groups.keyEncoder(), groups.valueEncoder());
    return mapGroups(
            (key, values) -> {
              V result = values.next();
              while (values.hasNext()) {
                result = function.call(result, values.next());
              }
              return new Tuple2<>(key, result);
            },
            pairs)
        .toDF("key", "value")
        .as(pairs);
  }

  public <W, U> Dataset<U> cogroup(
      KeyValueGroupedDataset<K, W> other,
      CoGroupFunction<K, V, W, U> function,
      Encoder<U> encoder) {
    return session.dataset(() -> groups.cogroup(other.groups, function, ObjectEncoder.of(encoder)));
  }

  public Dataset<Tuple2<K, Object>> count() {
    return aggregate(Column.call("count", 1).as(Encoders.scalaLong()));
  }

  public <A> Dataset<Tuple2<K, A>> agg(TypedColumn<V, A> first) {
    return aggregate(first);
  }

  public <A, B> Dataset<Tuple3<K, A, B>> agg(TypedColumn<V, A> first, TypedColumn<V, B> second) {
    return aggregate(first, second);
  }

  public <A, B, C> Dataset<scala.Tuple4<K, A, B, C>> agg(
      TypedColumn<V, A> first, TypedColumn<V, B> second, TypedColumn<V, C> third) {
    return aggregate(first, second, third);
  }

  private <U> Dataset<U> aggregate(TypedColumn<?, ?>... columns) {
    return rows(() -> groups.aggregate(Column.nodes(columns)))
        .as(
            Encoders.tupleOf(
                Stream.concat(
                        Stream.of(groups.keyEncoder()),
                        Arrays.stream(columns).map(TypedColumn::encoder))
                    .toArray(Encoder<?>[]::new)));
  }

  private Dataset<Row> rows(Supplier<Relation> relation) {
    return session.dataset(() -> Frame.of(session.session(), relation.get()));
  }
}
