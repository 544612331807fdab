package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/**
 * A view that SQL text defines. It is planned again once a view that it reads has been replaced.
 * Until then it keeps its plan, by which the cache knows it. Thread-safe.
 */
final class QueryView implements View {
  /** Plans the query, and finds the views in it with the function that it is given. */
  interface Definition {
    Relation plan(Function<List<String>, Relation> views);
  }

  /** The rows, and the plans that the views in them had. */
  private record State(Relation rows, Map<List<String>, RelNode> read) {}

  private final String name;
  private final Catalog catalog;
  private final Definition definition;
  private volatile State state;

  QueryView(String name, Catalog catalog, Definition definition) {
    this.name = name;
    this.catalog = catalog;
    this.definition = definition;
    this.state = plan();
  }

  @Override
  public synchronized Relation rows() {
    if (state.read().entrySet().stream()
        .anyMatch(view -> !catalog.table(view.getKey()).plan().equals(view.getValue()))) {
      State fresh = plan();
      State stale = state;
      state = new State(withOwnColumns(fresh.rows()), fresh.read());
      catalog.engine().uncache(stale.rows().plan());
    }
    return state.rows();
  }

  @Override
  public Relation lastRows() {
    return state.rows();
  }

  @Override
  public boolean reads(View other) {
    return state.read().keySet().stream()
        .flatMap(view -> catalog.findView(view).stream())
        .anyMatch(view -> view.equals(other) || view.reads(other));
  }

  private State plan() {
    Map<List<String>, RelNode> read = new HashMap<>();
    Relation rows =
        definition.plan(
            view -> {
              Relation found = catalog.table(view);
              read.put(view, found.plan());
              return found;
            });
    return new State(rows, read);
  }

  /** A view keeps the columns that it was made with, even if a star now stands for more. */
  private Relation withOwnColumns(Relation fresh) {
    Relation first = state.rows();
    Relation rows =
        fresh.names().equals(first.names())
            ? fresh
            : Projections.select(
                fresh,
                first.names().stream()
                    .<Node>map(column -> new Node.Name(List.of(column)))
                    .toList());
    if (!types(rows).equals(types(first))) {
      throw new AnalysisFailure(
          "The columns of the view `%s` were of the types %s, and would now be %s. Create it again."
              .formatted(name, types(first), types(rows)));
    }
    return rows;
  }

  /** As text, which leaves out whether their parts may be null. */
  private static List<String> types(Relation rows) {
    return rows.fields().stream().map(field -> field.type().toString()).toList();
  }
}
