package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * A view that SQL text defines. It is planned again once a view that it reads has been replaced
 * and, unless it is cached, whenever files must be listed. Else it keeps its plan, by which the
 * cache knows it. Thread-safe.
 */
final class QueryView implements View {
  /** Plans the query, and finds the views and files in it with the function that it is given. */
  interface Definition {
    Relation plan(Function<List<String>, Relation> tables);
  }

  /** The rows, and the views that they were planned from. */
  private record State(Relation rows, Set<View> sources) {}

  private final String name;
  private final Catalog catalog;
  private final Definition definition;
  private final Set<List<String>> tables = new HashSet<>();
  private volatile State state;

  QueryView(String name, Catalog catalog, Definition definition) {
    this.name = name;
    this.catalog = catalog;
    this.definition = definition;
    Relation rows =
        definition.plan(
            table -> {
              tables.add(table);
              return catalog.viewOrFiles(table);
            });
    this.state = new State(rows, sources());
  }

  @Override
  public synchronized Relation rows() {
    Set<View> sources = sources();
    RelNode plan = state.rows().plan();
    if (!sources.equals(state.sources())
        || (listsFiles() && catalog.engine().cacheLevel(plan).isEmpty())) {
      state = new State(withOwnColumns(definition.plan(catalog::viewOrFiles)), sources);
      catalog.engine().uncache(plan);
    }
    return state.rows();
  }

  @Override
  public Relation lastRows() {
    return state.rows();
  }

  @Override
  public Set<View> sources() {
    return views()
        .flatMap(view -> Stream.concat(Stream.of(view), view.sources().stream()))
        .collect(Collectors.toSet());
  }

  @Override
  public boolean listsFiles() {
    return tables.stream().anyMatch(Catalog::namesFiles) || views().anyMatch(View::listsFiles);
  }

  private Stream<View> views() {
    return tables.stream().flatMap(table -> catalog.findView(table).stream());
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
