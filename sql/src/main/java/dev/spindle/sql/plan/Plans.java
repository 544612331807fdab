package dev.spindle.sql.plan;

import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.window.Ranks;
import dev.spindle.sql.window.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;

/**
 * Builds plans. Columns are known by position, and names only make a plan easier to read. A plan
 * holds its inputs themselves, which is how a cached one is recognised. Thread-safe.
 */
public final class Plans {
  /** Has no state of its own, and lets plans of different sessions be combined. */
  private static final RelOptCluster CLUSTER = newCluster();

  private Plans() {}

  public static RelNode scan(Table table) {
    return new Scan(CLUSTER, table, IntStream.range(0, table.fields().size()).boxed().toList());
  }

  public static RelNode project(
      RelNode input, List<? extends Expression> columns, List<String> names) {
    boolean fenced = !columns.stream().allMatch(Expression::deterministic);
    RelNode project =
        LogicalProject.create(
            fence(input, fenced),
            List.of(),
            columns.stream().map(Plans::rex).toList(),
            Terms.rowType(Expression.types(columns), names, CLUSTER),
            Set.of());
    return fence(project, fenced);
  }

  /** Names each column by what it computes. */
  public static RelNode project(RelNode input, List<? extends Expression> columns) {
    List<String> names = input.getRowType().getFieldNames();
    return project(
        input, columns, columns.stream().map(column -> column.describe(names::get)).toList());
  }

  public static RelNode filter(RelNode input, Expression condition) {
    if (condition.equals(Literal.TRUE)) {
      return input;
    }
    boolean fenced = !condition.deterministic();
    return fence(LogicalFilter.create(fence(input, fenced), rex(condition)), fenced);
  }

  /**
   * The condition reads the left columns and then the right ones. So does the result, but that of a
   * {@code SEMI} or {@code ANTI} join has only the left. The other kinds are {@code INNER}, {@code
   * LEFT}, {@code RIGHT} and {@code FULL}.
   */
  public static RelNode join(RelNode left, RelNode right, JoinRelType kind, Expression condition) {
    if (!condition.deterministic()) {
      throw new AnalysisFailure(
          "A join's condition must be deterministic. Compute the random value as a column first.");
    }
    RexNode on =
        condition.equals(Literal.TRUE) ? CLUSTER.getRexBuilder().makeLiteral(true) : rex(condition);
    return LogicalJoin.create(left, right, List.of(), on, Set.of(), kind);
  }

  /** Gives the keys, and then the results. Without keys there is exactly one row. */
  public static RelNode aggregate(RelNode input, List<Expression> keys, List<Aggregation> calls) {
    return Grouping.aggregate(input, keys, calls);
  }

  /**
   * Aggregates once for each set of positions in {@code keys}. Gives the keys, null outside the
   * set; then a bigint with a bit set for each such key, the last key's lowest; and then the
   * results.
   */
  public static RelNode groupingSets(
      RelNode input, List<Expression> keys, List<Set<Integer>> sets, List<Aggregation> calls) {
    return Grouping.groupingSets(input, keys, sets, calls);
  }

  public static RelNode distinct(RelNode input) {
    return Terms.width(input) == 0
        ? limit(input, 0, 1)
        : aggregate(input, Terms.columns(input), List.of());
  }

  public static RelNode sort(RelNode input, List<SortKey> keys) {
    return extend(input, new Operation.Sort(keys, true));
  }

  public static RelNode sortWithin(RelNode input, List<SortKey> keys) {
    return extend(input, new Operation.Sort(keys, false));
  }

  /** A count of {@link Long#MAX_VALUE} is no limit. */
  public static RelNode limit(RelNode input, long offset, long count) {
    return extend(input, new Operation.Limit(offset, count));
  }

  /** Keeps duplicates. The inputs of all set operations must have equal types. */
  public static RelNode union(List<RelNode> inputs) {
    return inputs.size() == 1 ? inputs.get(0) : LogicalUnion.create(inputs, true);
  }

  public static RelNode intersect(RelNode left, RelNode right, boolean all) {
    return matchRows(left, right, JoinRelType.SEMI, all);
  }

  public static RelNode except(RelNode left, RelNode right, boolean all) {
    return matchRows(left, right, JoinRelType.ANTI, all);
  }

  /** Gives the input's columns, and then one for each call. */
  public static RelNode window(
      RelNode input, List<Expression> partitionBy, List<SortKey> orderBy, List<WindowCall> calls) {
    return extend(input, new Operation.Window(partitionBy, orderBy, calls));
  }

  /** Gives the input's columns, and then the fields; see {@link Operation.Generate}. */
  public static RelNode generate(
      RelNode input, Expression array, List<Field> fields, boolean outer) {
    return extend(input, new Operation.Generate(array, fields, outer));
  }

  /** Without keys, spreads rows evenly. A count of 0 is chosen by the size of the data. */
  public static RelNode repartition(RelNode input, int count, List<Expression> keys) {
    return extend(input, new Operation.Repartition(count, keys));
  }

  public static RelNode repartitionByRange(RelNode input, int count, List<SortKey> keys) {
    return extend(input, new Operation.RepartitionByRange(count, keys));
  }

  public static RelNode coalesce(RelNode input, int count) {
    return extend(input, new Operation.Coalesce(count));
  }

  public static RelNode broadcast(RelNode input) {
    return extend(input, new Operation.Broadcast());
  }

  /**
   * An operation may evaluate an expression twice, so a nondeterministic one becomes a column
   * first.
   */
  static RelNode extend(RelNode input, Operation operation) {
    List<Expression> columns = new ArrayList<>(Terms.columns(input));
    int width = columns.size();
    Operation stable =
        operation.map(
            expression -> {
              if (expression.deterministic()) {
                return expression;
              }
              if (!columns.contains(expression)) {
                columns.add(expression);
              }
              return new ColumnRef(columns.indexOf(expression), expression.type());
            });
    if (columns.size() == width) {
      return new Extension(input, operation);
    }
    RelNode extended = new Extension(project(input, columns), stable);
    List<Expression> kept = new ArrayList<>(Terms.columns(extended));
    kept.subList(width, columns.size()).clear();
    return project(extended, kept);
  }

  private static RelNode matchRows(RelNode left, RelNode right, JoinRelType kind, boolean all) {
    RelNode first = all ? numberCopies(left) : distinct(left);
    RelNode second = all ? numberCopies(right) : right;
    int width = Terms.width(first);
    List<Expression> equalities =
        Terms.columns(first).stream()
            .map(
                column ->
                    Comparison.nullSafeEqual(column, column.moveColumns(index -> index + width)))
            .toList();
    return project(join(first, second, kind, Logic.and(equalities)), Terms.columns(left));
  }

  private static RelNode numberCopies(RelNode input) {
    return window(input, Terms.columns(input), List.of(), List.of(Ranks.rowNumber()));
  }

  private static RelNode fence(RelNode plan, boolean wanted) {
    return wanted ? new Extension(plan, new Operation.Barrier()) : plan;
  }

  private static RexNode rex(Expression expression) {
    return Terms.rex(expression, CLUSTER);
  }

  private static RelOptCluster newCluster() {
    RelOptCluster cluster =
        RelOptCluster.create(
            new HepPlanner(HepProgram.builder().build()),
            new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT)));
    cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(new NoMetadata()));
    return cluster;
  }
}
