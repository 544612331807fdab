package org.apache.spark.sql;

import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.session.Frames;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.syntax.NodeText;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Groups of rows. Each method gives the keys, and then its aggregates. */
public class RelationalGroupedDataset {
  private record Pivot(Node column, List<Literal> values) {}

  private final Dataset<?> input;
  private final List<Node> keys;
  private final @Nullable List<Set<Integer>> sets;
  private final @Nullable Pivot pivot;

  RelationalGroupedDataset(Dataset<?> input, List<Node> keys, @Nullable List<Set<Integer>> sets) {
    this(input, keys, sets, null);
  }

  private RelationalGroupedDataset(
      Dataset<?> input, List<Node> keys, @Nullable List<Set<Integer>> sets, @Nullable Pivot pivot) {
    this.input = input;
    this.keys = keys;
    this.sets = sets;
    this.pivot = pivot;
  }

  public Dataset<Row> agg(Column aggregate, Column... aggregates) {
    return aggregate(Seqs.of(aggregate.syntax(), Column.nodes(aggregates)));
  }

  public Dataset<Row> agg(Column aggregate, Seq<Column> aggregates) {
    return agg(aggregate, Column.array(aggregates));
  }

  public Dataset<Row> agg(Map<String, String> functionByColumn) {
    // Spark gives the columns in the order of this copy.
    return agg(Seqs.scalaMap(functionByColumn));
  }

  public Dataset<Row> agg(scala.collection.immutable.Map<String, String> functionByColumn) {
    return aggregate(
        Seqs.javaMap(functionByColumn).entrySet().stream()
            .<Node>map(
                entry ->
                    Node.call(
                        switch (entry.getValue().toLowerCase(Locale.ROOT)) {
                          case "mean", "average" -> "avg";
                          case "std" -> "stddev";
                          case "size" -> "count";
                          default -> entry.getValue();
                        },
                        input.col(entry.getKey()).syntax()))
            .toList());
  }

  public Dataset<Row> count() {
    return aggregate(List.of(Node.call("count", Node.literal(1)).as("count")));
  }

  public Dataset<Row> sum(String... names) {
    return ofNumbers("sum", names);
  }

  public Dataset<Row> avg(String... names) {
    return ofNumbers("avg", names);
  }

  public Dataset<Row> mean(String... names) {
    return avg(names);
  }

  public Dataset<Row> min(String... names) {
    return ofNumbers("min", names);
  }

  public Dataset<Row> max(String... names) {
    return ofNumbers("max", names);
  }

  public RelationalGroupedDataset pivot(String name) {
    return pivot(new Column(name));
  }

  /** Runs a query to find the values. */
  public RelationalGroupedDataset pivot(Column column) {
    return pivoted(column, () -> Frames.pivotValues(input.frame(), column.syntax()));
  }

  public RelationalGroupedDataset pivot(String name, List<Object> values) {
    return pivot(new Column(name), values);
  }

  public RelationalGroupedDataset pivot(String name, Seq<Object> values) {
    return pivot(name, Seqs.list(values));
  }

  public RelationalGroupedDataset pivot(Column column, List<Object> values) {
    return pivoted(column, () -> values.stream().map(this::constant).toList());
  }

  private Literal constant(@Nullable Object value) {
    if (input.relation().resolve(Column.of(value).syntax(), "a pivot's value")
        instanceof Literal constant) {
      return constant;
    }
    throw new AnalysisFailure("A pivot's values must be constants, unlike " + value + ".");
  }

  private RelationalGroupedDataset pivoted(Column column, Callable<List<Literal>> values) {
    if (sets != null || pivot != null) {
      throw new UnsupportedOperationException("A pivot can only follow groupBy, and only once.");
    }
    return new RelationalGroupedDataset(
        input, keys, null, new Pivot(column.syntax(), SqlErrors.translating(values)));
  }

  /** Without names, takes every numeric column. */
  private Dataset<Row> ofNumbers(String function, String... names) {
    Relation relation = input.relation();
    List<Node> columns =
        names.length > 0
            ? Arrays.stream(names).map(name -> input.col(name).syntax()).toList()
            : IntStream.range(0, relation.width())
                .filter(index -> relation.column(index).type().isNumeric())
                .mapToObj(relation::pin)
                .toList();
    for (Node column : columns) {
      if (!SqlErrors.translating(() -> relation.resolve(column, "an aggregate"))
          .type()
          .isNumeric()) {
        throw SqlErrors.refuse(
            "`%s` is not numeric. Use agg(%s(...)) for other types."
                .formatted(NodeText.of(column), function));
      }
    }
    return aggregate(columns.stream().<Node>map(column -> Node.call(function, column)).toList());
  }

  private Dataset<Row> aggregate(List<Node> given) {
    List<Node> aggregates = input.frame().typed(given);
    return input.rows(
        rows ->
            pivot == null
                ? Aggregations.aggregate(
                    rows, keys, sets, Stream.concat(keys.stream(), aggregates.stream()).toList())
                : Aggregations.pivot(rows, keys, pivot.column(), pivot.values(), aggregates));
  }
}
