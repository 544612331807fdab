package dev.spindle.sql.session;

import static java.util.Objects.requireNonNull;

import dev.spindle.api.sample.Samples;
import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Joins;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.syntax.NodeText;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import dev.spindle.sql.vector.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.spark.sql.Row;

/** The operations on frames that are more than one relational operation. */
public final class Frames {
  /** How far past 1 a fraction may be rounded. */
  private static final double ROUNDING = 1e-6;

  private Frames() {}

  public static <T> Frame<T> sample(
      Frame<T> frame, boolean withReplacement, double fraction, long seed) {
    if (!(fraction >= 0) || (!withReplacement && fraction > 1 + ROUNDING)) {
      throw new AnalysisFailure(
          "A sample's fraction must be from 0"
              + (withReplacement ? " up" : " to 1")
              + ", but is "
              + fraction
              + ".");
    }
    if (!withReplacement) {
      return frame.with(
          RowOperations.rescan(
              frame.relation(),
              input -> new SampledTable(frame.session().engine(), input, 0, fraction, seed)));
    }
    Frame<Row> rows = Frame.of(frame.session(), frame.relation());
    return frame.from(
        "sample",
        () -> rows.encoder().encode(Samples.sample(rows.objects(), true, fraction, seed)));
  }

  /** Sorts each partition first, so that each part draws the same number for the same row. */
  public static <T> List<Frame<T>> split(Frame<T> frame, double[] weights, long seed) {
    double total = Arrays.stream(weights).sum();
    if (!Arrays.stream(weights).allMatch(weight -> weight >= 0) || total == 0) {
      throw new IllegalArgumentException(
          "Weights must be none negative and not all zero, but are "
              + Arrays.toString(weights)
              + ".");
    }
    Relation relation = frame.relation();
    List<SortKey> keys =
        relation.columns().stream()
            .filter(column -> !column.type().contains(Kind.MAP))
            .map(SortKey::ascending)
            .toList();
    RelNode sorted = keys.isEmpty() ? relation.plan() : Plans.sortWithin(relation.plan(), keys);
    List<Frame<T>> parts = new ArrayList<>();
    double start = 0;
    for (double weight : weights) {
      parts.add(
          frame.with(
              relation.withPlan(
                  Plans.scan(
                      new SampledTable(
                          frame.session().engine(),
                          relation.withPlan(sorted),
                          start,
                          start + weight / total,
                          seed)))));
      start += weight / total;
    }
    return parts;
  }

  /**
   * Cuts the plan off at its rows, kept in the checkpoint folder or, if local, by the executors.
   */
  public static <T> Frame<T> checkpoint(Frame<T> frame, boolean eager, boolean local) {
    Session session = frame.session();
    var saved =
        new org.apache.spark.rdd.RDD<>(
            session.context(),
            session.engine().batches(frame.relation().plan()).map(BatchCodec::encode));
    if (local) {
      saved.localCheckpoint();
    } else {
      saved.checkpoint();
    }
    if (eager) {
      saved.count();
    }
    return frame.from("checkpoint", () -> saved.engine().map(BatchCodec::decode));
  }

  /**
   * A hint that is unknown, or names a way of joining that the engine chooses itself, does nothing.
   */
  public static Relation hint(Relation relation, String name, List<Node> parameters) {
    boolean counted =
        !parameters.isEmpty()
            && parameters.get(0) instanceof Node.Constant first
            && first.value().type().isIntegral();
    int count =
        counted
            ? partitions(
                Math.toIntExact(
                    (Long) requireNonNull(((Node.Constant) parameters.get(0)).value().value())))
            : 0;
    List<Node> keys = parameters.subList(counted ? 1 : 0, parameters.size());
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "broadcast", "broadcastjoin", "mapjoin" ->
          RowOperations.replan(relation, Plans::broadcast);
      case "coalesce" ->
          RowOperations.replan(relation, plan -> Plans.coalesce(plan, partitions(count)));
      case "repartition", "rebalance" -> RowOperations.repartition(relation, count, keys);
      case "repartition_by_range" -> RowOperations.repartitionByRange(relation, count, keys);
      default -> relation;
    };
  }

  public static int partitions(int count) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "The number of partitions must be positive, but is " + count + ".");
    }
    return count;
  }

  /** Gives the two sides' objects as the columns {@code _1} and {@code _2}. */
  public static Relation joinWith(Frame<?> left, Frame<?> right, JoinRelType kind, Node condition) {
    if (!kind.projectsRight()) {
      throw new AnalysisFailure(
          "joinWith gives both sides, so it cannot be a semi or an anti join. Use join.");
    }
    Relation joined = Joins.on(withWhole(left), withWhole(right), kind, condition);
    return Projections.select(
        joined,
        List.of(
            new Node.Position(left.relation().width()).as("_1"),
            new Node.Position(joined.width() - 1).as("_2")));
  }

  /** The distinct values, in order. */
  public static List<Literal> pivotValues(Frame<?> frame, Node pivot) {
    int most = frame.session().settings().get(SessionSettings.PIVOT_MAX_VALUES);
    Relation distinct = Aggregations.distinct(Projections.select(frame.relation(), List.of(pivot)));
    List<Literal> values = new ArrayList<>();
    for (Batch batch :
        frame.session().engine().collect(Plans.limit(distinct.plan(), 0, most + 1L))) {
      IntStream.range(0, batch.size())
          .forEach(
              row -> values.add(new Literal(batch.column(0).get(row), distinct.column(0).type())));
    }
    if (values.size() > most) {
      throw new AnalysisFailure(
          "%s has over %d values to pivot. List those that you want, or raise %s."
              .formatted(NodeText.of(pivot), most, SessionSettings.PIVOT_MAX_VALUES.key()));
    }
    values.sort((first, second) -> Values.compare(first.value(), second.value()));
    return values;
  }

  private static Relation withWhole(Frame<?> frame) {
    return Projections.select(
        frame.relation(), List.of(new Node.Star(List.of()), frame.whole().as("the whole object")));
  }
}
