package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.analysis.SetOperations;
import dev.spindle.sql.table.LocalTable;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Turns queries into relations, knowing the names that the WITH clauses around them define. */
final class Queries {
  /** A SELECT whose FROM has been planned. */
  record Block(Queries scope, Relation from, Clauses clauses, boolean limited) {}

  private final Catalog catalog;
  private final Function<List<String>, Relation> tables;
  private final Parsed parsed;
  private final Map<String, Relation> defined = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Queries(Catalog catalog, Function<List<String>, Relation> tables, Parsed parsed) {
    this.catalog = catalog;
    this.tables = tables;
    this.parsed = parsed;
  }

  Relation query(SqlNode query) {
    if (query instanceof SqlOrderBy ordered) {
      Relation rows = ordered(ordered.query, ordered.orderList);
      return ordered.fetch == null && ordered.offset == null
          ? rows
          : RowOperations.limit(
              rows, count(ordered.offset, 0), count(ordered.fetch, Long.MAX_VALUE));
    }
    return ordered(query, SqlNodeList.EMPTY);
  }

  /** Null unless the query is a single SELECT. */
  @Nullable Block block(SqlNode query) {
    boolean limited =
        query instanceof SqlOrderBy ordered && (ordered.fetch != null || ordered.offset != null);
    SqlNode body = query instanceof SqlOrderBy ordered ? ordered.query : query;
    if (body instanceof SqlWith with && !limited) {
      return defining(with.withList).block(with.body);
    } else if (body instanceof SqlSelect select) {
      Relation from = from(select);
      return new Block(this, from, Clauses.of(select, List.of(), parsed, from), limited);
    }
    return null;
  }

  /** A name that a WITH defines hides a view. */
  Relation table(List<String> name) {

    Relation own = name.size() == 1 ? defined.get(name.get(0)) : null;
    return own == null ? tables.apply(name) : own.as(name);
  }

  Catalog catalog() {
    return catalog;
  }

  private Relation ordered(SqlNode query, SqlNodeList order) {
    if (query instanceof SqlWith with) {
      return defining(with.withList).ordered(with.body, order);
    } else if (query instanceof SqlSelect select) {
      Relation from = from(select);
      return Selection.apply(this, from, Clauses.of(select, order, parsed, from));
    }
    Relation rows =
        switch (query.getKind()) {
          case UNION, INTERSECT, EXCEPT -> combined((SqlCall) query);
          case VALUES -> new Tables(this, parsed).values((SqlCall) query);
          case ORDER_BY -> query(query);
          default ->
              throw new AnalysisFailure(
                  "Expected a query that begins with SELECT, WITH or VALUES.");
        };
    return order.isEmpty()
        ? rows
        : Selection.apply(this, rows, Clauses.ordering(order, parsed, rows));
  }

  private Queries defining(SqlNodeList items) {
    Queries scope = new Queries(catalog, tables, parsed);
    scope.defined.putAll(defined);
    Set<String> own = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (SqlNode node : items) {
      SqlWithItem item = (SqlWithItem) node;
      String name = parsed.name(item.name);
      if (!own.add(name)) {
        throw new AnalysisFailure("WITH defines `" + name + "` twice.");
      }
      Relation rows = scope.query(item.query);
      scope.defined.put(
          name,
          item.columnList == null
              ? rows
              : Projections.rename(rows, item.columnList.stream().map(parsed::name).toList()));
    }
    return scope;
  }

  private Relation from(SqlSelect select) {
    SqlNode from = select.getFrom();
    return from == null
        ? Relation.scan(catalog, LocalTable.oneRow())
        : new Tables(this, parsed, parsed.hinted(select)).of(from);
  }

  private Relation combined(SqlCall call) {
    Relation left = query(call.operand(0));
    Relation right = query(call.operand(1));
    boolean all = ((SqlSetOperator) call.getOperator()).isAll();
    return switch (call.getKind()) {
      case INTERSECT -> SetOperations.intersect(left, right, all);
      case EXCEPT -> SetOperations.except(left, right, all);
      default ->
          all
              ? SetOperations.union(left, right)
              : Aggregations.distinct(SetOperations.union(left, right));
    };
  }

  private long count(@Nullable SqlNode node, long otherwise) {
    return node == null ? otherwise : new Tables(this, parsed).wholeNumber(node, "LIMIT or OFFSET");
  }
}
