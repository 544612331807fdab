package dev.spindle.sql.session;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.function.Mapper;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Attribute;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.encoder.Converters;
import dev.spindle.sql.encoder.ObjectEncoder;
import dev.spindle.sql.encoder.UserAggregator;
import dev.spindle.sql.encoder.UserFunction;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.table.LocalTable;
import dev.spindle.sql.table.RddTable;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import dev.spindle.sql.vector.BatchCursor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A relation whose rows are seen as objects: what a {@code Dataset} holds. Immutable. */
public final class Frame<T> {
  private final Session session;
  private final Relation relation;

  /** Null for rows of the relation's own schema. */
  private final @Nullable ObjectEncoder<T> encoder;

  /** The objects that the rows were made of, which a function can take as they are. */
  private final @Nullable Supplier<RDD<T>> source;

  private Frame(
      Session session,
      Relation relation,
      @Nullable ObjectEncoder<T> encoder,
      @Nullable Supplier<RDD<T>> source) {
    this.session = session;
    this.relation = relation;
    this.encoder = encoder;
    this.source = source;
  }

  public static Frame<Row> of(Session session, Relation relation) {
    return new Frame<>(session, relation, null, null);
  }

  public static <T> Frame<T> of(
      Session session, List<? extends T> objects, ObjectEncoder<T> encoder) {
    return of(session, new LocalTable(encoder.fields(), encoder.encode(objects)), encoder, null);
  }

  public static <T> Frame<T> ofRdd(Session session, RDD<T> objects, ObjectEncoder<T> encoder) {
    return of(
        session,
        new RddTable("RDD " + objects.id(), encoder.fields(), () -> encoder.encode(objects)),
        encoder,
        null);
  }

  /** The supplier is called for each query that runs. */
  public static <T> Frame<T> of(
      Session session, String description, Supplier<RDD<T>> objects, ObjectEncoder<T> encoder) {
    return of(
        session,
        new RddTable(description, encoder.fields(), () -> encoder.encode(objects.get())),
        encoder,
        objects);
  }

  private static <T> Frame<T> of(
      Session session, Table table, ObjectEncoder<T> encoder, @Nullable Supplier<RDD<T>> source) {
    StructField[] declared = encoder.schema().fields();
    List<Attribute> columns =
        IntStream.range(0, declared.length)
            .mapToObj(
                index ->
                    Attribute.of(
                        table.fields().get(index),
                        declared[index].metadata().isEmpty()
                            ? null
                            : declared[index].metadata().json()))
            .toList();
    Relation relation = Relation.of(session, Plans.scan(table), columns);
    return encoder.isOfRows()
        ? new Frame<>(session, relation, null, null)
        : new Frame<>(session, relation, encoder, source);
  }

  public Session session() {
    return session;
  }

  public Relation relation() {
    return relation;
  }

  public StructType schema() {
    return new StructType(
        relation.attributes().stream()
            .map(
                column -> {
                  String metadata = column.metadata();
                  return new StructField(
                      column.name(),
                      Schemas.dataType(column.type()),
                      column.field().nullable(),
                      metadata == null ? Metadata.empty() : Metadata.fromJson(metadata));
                })
            .toArray(StructField[]::new));
  }

  public ObjectEncoder<T> encoder() {
    return encoder != null
        ? encoder
        : new ObjectEncoder<>(Converters.ofRows(schema(), session.javaTime()));
  }

  /** Other rows, seen as the same kind of objects. */
  public Frame<T> with(Relation other) {
    return new Frame<>(session, other, encoder, null);
  }

  public <U> Frame<U> as(ObjectEncoder<U> other) {
    var unused = other.bind(relation.fields(), session.zone());
    return new Frame<>(session, relation, other, null);
  }

  public ObjectEncoder.Bound<T> bound() {
    return encoder == null
        ? new ObjectEncoder.Bound<>(encoder(), relation.columns())
        : encoder.bind(relation.fields(), session.zone());
  }

  /** Gives this frame's objects to the typed aggregators in some expressions. */
  public List<Node> typed(List<Node> nodes) {
    return nodes.stream()
        .map(
            node ->
                node.contains(Node.CustomAggregate.class::isInstance)
                    ? UserAggregator.taking(node, encoder(), relation.width())
                    : node)
        .toList();
  }

  /** One value for each object: its one column, or a struct of them all. */
  public Node whole() {
    List<Node> columns =
        IntStream.range(0, relation.width()).<Node>mapToObj(Node.Position::new).toList();
    return encoder().hasParts() ? Node.call("struct", columns) : columns.get(0);
  }

  public List<T> collect() {
    ObjectEncoder.Bound<T> bound = bound();
    List<T> objects = new ArrayList<>();
    session
        .engine()
        .collect(planOf(bound))
        .forEach(batch -> objects.addAll(bound.encoder().decode(batch)));
    return objects;
  }

  public List<T> take(int count) {
    return with(RowOperations.limit(relation, 0, count)).collect();
  }

  /** Reads partitions from the last one back. */
  public List<T> tail(int count) {
    if (count < 0) {
      throw new AnalysisFailure("The number of rows cannot be negative, but is " + count + ".");
    }
    ObjectEncoder.Bound<T> bound = bound();
    return session
        .engine()
        .run(
            planOf(bound),
            batches -> {
              RDD<byte[]> ends =
                  batches.transform(
                      (partition, all, task) ->
                          Cursor.of(last(all, count).stream().map(BatchCodec::encode).iterator()),
                      false);
              List<T> objects = new ArrayList<>();
              for (int partition = ends.partitionCount() - 1;
                  partition >= 0 && objects.size() < count;
                  partition--) {
                objects.addAll(0, fetch(ends, partition, bound.encoder()).toList());
              }
              return new ArrayList<>(
                  objects.subList(Math.max(0, objects.size() - count), objects.size()));
            });
  }

  /** Holds one partition at a time. */
  public Iterator<T> iterator() {
    ObjectEncoder.Bound<T> bound = bound();
    RDD<byte[]> encoded = session.engine().batches(planOf(bound)).map(BatchCodec::encode);
    return Cursor.concat(
            encoded.partitionCount(),
            partition ->
                Cursor.of(
                    SqlErrors.translating(
                        () -> fetch(encoded, partition, bound.encoder()).iterator())))
        .asIterator();
  }

  public long count() {
    Relation counted =
        Aggregations.aggregate(
            relation, List.of(), null, List.of(Node.call("count", Node.literal(1))));
    return (Long) requireNonNull(session.engine().collect(counted.plan()).get(0).column(0).get(0));
  }

  public boolean isEmpty() {
    return session
        .engine()
        .collect(Plans.limit(Plans.project(relation.plan(), List.of()), 0, 1))
        .isEmpty();
  }

  RDD<T> objects() {
    return source != null && session.engine().cacheLevel(relation.plan()).isEmpty()
        ? source.get()
        : decoded();
  }

  public RDD<T> decoded() {
    ObjectEncoder.Bound<T> bound = bound();
    return bound.encoder().decode(session.engine().batches(planOf(bound)));
  }

  /** Runs jobs on the objects, as one query. */
  public <R> R run(Function<RDD<T>, R> action) {
    ObjectEncoder.Bound<T> bound = bound();
    return session
        .engine()
        .run(planOf(bound), batches -> action.apply(bound.encoder().decode(batches)));
  }

  public <U> Frame<U> transform(
      String description, Function<RDD<T>, RDD<U>> step, ObjectEncoder<U> result) {
    return of(session, description, () -> step.apply(objects()), result);
  }

  public Frame<T> filter(Mapper<T, Boolean> keep) {
    Expression test = UserFunction.ofObjects("filter", bound(), keep, Converters.of(boolean.class));
    return with(RowOperations.replan(relation, plan -> Plans.filter(plan, test)));
  }

  /** The same columns, with the rows of an RDD. */
  public Frame<T> from(String description, Supplier<RDD<Batch>> batches) {
    return with(
        relation.withPlan(Plans.scan(new RddTable(description, relation.fields(), batches))));
  }

  private RelNode planOf(ObjectEncoder.Bound<T> bound) {
    return bound.columns().equals(relation.columns())
        ? relation.plan()
        : Plans.project(relation.plan(), bound.columns());
  }

  private Stream<T> fetch(RDD<byte[]> encoded, int partition, ObjectEncoder<T> reader) {
    return session.driver().collect(encoded, new int[] {partition}).stream()
        .flatMap(bytes -> reader.decode(BatchCodec.decode(bytes)).stream());
  }

  private static Deque<Batch> last(Cursor<Batch> batches, int count) throws Exception {
    Deque<Batch> kept = new ArrayDeque<>();
    long rows = 0;
    for (Batch batch = BatchCursor.read(batches);
        batch != null;
        batch = BatchCursor.read(batches)) {
      kept.add(Batch.of(batch.columns(), batch.size()));
      rows += batch.size();
      while (kept.size() > 1 && rows - kept.getFirst().size() >= count) {
        rows -= kept.removeFirst().size();
      }
    }
    return kept;
  }
}
