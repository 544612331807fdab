package dev.spindle.sql.session;

import dev.spindle.api.transform.Mapping;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.encoder.Converter;
import dev.spindle.sql.encoder.ObjectEncoder;
import dev.spindle.sql.encoder.UserFunction;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.physical.SqlSettings;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.vector.Batch;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.spark.api.java.function.CoGroupFunction;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;

/** Objects with a key each: the columns of the values, and last the key. */
public final class Groups<K, V> {
  private final Frame<V> values;
  private final Relation keyed;
  private final ObjectEncoder<K> keys;

  private Groups(Frame<V> values, Relation keyed, ObjectEncoder<K> keys) {
    this.values = values;
    this.keyed = keyed;
    this.keys = keys;
  }

  public static <K, V> Groups<K, V> of(Frame<V> values, Mapper<V, K> key, ObjectEncoder<K> keys) {
    Node call = node(UserFunction.ofObjects("key", values.bound(), key, keys.converter()));
    return new Groups<>(
        values,
        Projections.select(
            values.relation(), List.of(new Node.Star(List.of()), call.as("the group's key"))),
        keys);
  }

  public ObjectEncoder<K> keyEncoder() {
    return keys;
  }

  public ObjectEncoder<V> valueEncoder() {
    return values.encoder();
  }

  public <W> Groups<K, W> mapValues(Mapper<V, W> function, ObjectEncoder<W> encoder) {
    Node call =
        node(UserFunction.ofObjects("value", values.bound(), function, encoder.converter()));
    Relation pairs = Projections.select(keyed, List.of(call.as("value"), key()));
    Relation mapped =
        Projections.select(
            pairs,
            List.of(
                encoder.hasParts() ? Node.column("value.*") : new Node.Position(0),
                new Node.Position(1)));
    Relation alone =
        Projections.select(
            mapped,
            IntStream.range(0, mapped.width() - 1).<Node>mapToObj(Node.Position::new).toList());
    return new Groups<>(Frame.of(values.session(), alone).as(encoder), mapped, keys);
  }

  /** Gives the key, and then the aggregates. */
  public Relation aggregate(List<Node> aggregates) {
    return Aggregations.aggregate(
        keyed, List.of(key()), null, Seqs.of(key().as("key"), values.typed(aggregates)));
  }

  public Relation keys() {
    return Projections.select(
        aggregate(List.of()),
        List.of(keys.hasParts() ? Node.column("key.*") : Node.column("key").as("value")));
  }

  public <U> Frame<U> flatMap(
      List<Node> order, FlatMapGroupsFunction<K, V, U> function, ObjectEncoder<U> result) {
    Side<K, V> side = side();
    RelNode sorted = sorted(0, order);
    Session session = values.session();
    return Frame.of(
        session,
        "groups",
        () ->
            session
                .engine()
                .batches(sorted)
                .transform(
                    (partition, batches, task) -> {
                      GroupReader<K, V> groups = side.open(batches);
                      return GroupReader.results(
                          () ->
                              groups.hasGroup()
                                  ? Mapping.returned(function.call(groups.key(), groups.take()))
                                  : null);
                    },
                    false),
        result);
  }

  public <W, U> Frame<U> cogroup(
      Groups<K, W> other, CoGroupFunction<K, V, W, U> function, ObjectEncoder<U> result) {
    if (!keys.converter().type().equals(other.keys.converter().type())) {
      throw new AnalysisFailure(
          "Both sides of a cogroup need keys of one type, but have "
              + keys.converter().type()
              + " and "
              + other.keys.converter().type()
              + ".");
    }
    Session session = values.session();
    int count = session.settings().get(SqlSettings.SHUFFLE_PARTITIONS);
    Side<K, V> first = side();
    Side<K, W> second = other.side();
    RelNode firsts = sorted(count, List.of());
    RelNode seconds = other.sorted(count, List.of());
    return Frame.of(
        session,
        "cogroups",
        () ->
            session
                .engine()
                .batches(firsts)
                .zipPartitions(
                    session.engine().batches(seconds),
                    (leftBatches, rightBatches) -> {
                      GroupReader<K, V> left = first.open(leftBatches);
                      GroupReader<K, W> right = second.open(rightBatches);
                      return GroupReader.results(
                          () -> {
                            boolean hasLeft = left.hasGroup();
                            boolean hasRight = right.hasGroup();
                            if (!hasLeft && !hasRight) {
                              return null;
                            }
                            int order =
                                hasLeft && hasRight ? left.compareKeys(right) : hasLeft ? -1 : 1;
                            return Mapping.returned(
                                function.call(
                                    order <= 0 ? left.key() : right.key(),
                                    order <= 0 ? left.take() : Collections.emptyIterator(),
                                    order >= 0 ? right.take() : Collections.emptyIterator()));
                          });
                    }),
        result);
  }

  private record Side<K, V>(Converter keys, ObjectEncoder<V> values) implements Serializable {
    GroupReader<K, V> open(Cursor<Batch> batches) {
      return new GroupReader<>(batches, keys, values);
    }
  }

  private Side<K, V> side() {
    return new Side<>(keys.converter(), values.bound().encoder());
  }

  private Node key() {
    return new Node.Position(keyed.width() - 1);
  }

  private RelNode sorted(int partitions, List<Node> order) {
    Relation sorted =
        RowOperations.sortWithinPartitions(
            RowOperations.repartition(keyed, partitions, List.of(key())), Seqs.of(key(), order));
    return Plans.project(
        sorted.plan(),
        Stream.concat(values.bound().columns().stream(), Stream.of(keyed.column(keyed.width() - 1)))
            .toList());
  }

  private static Node node(Call call) {
    return new Node.Custom(call.name(), List.of(), (arguments, javaTime) -> call);
  }
}
