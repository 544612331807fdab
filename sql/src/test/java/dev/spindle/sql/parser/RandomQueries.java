package dev.spindle.sql.parser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded tables and queries, in the part of SQL on which Spark's dialect and DuckDB's agree. */
final class RandomQueries {
  static final List<String> TABLES = List.of("t1", "t2", "t3", "none");

  /** A column of each table, and the values that it has besides null. */
  private enum Sort {
    INT("i", "int", "0 1 2 3 -1 2147483647 -2147483648"),
    DECIMAL("d", "decimal(24,2)", "0 1 1.5 -0.01 2 99999999999999999999.99 -92233720368547758.08"),
    DOUBLE("f", "double", "0 1 -1.5 2 'NaN' 'Infinity' '-Infinity'"),
    TEXT("s", "string", "'' 'a' 'A' 'ab' 'é' 'a_longer_one' 'a_longer_onf'"),
    DATE("t", "date", "'1970-01-01' '2024-02-29' '1600-12-31' '9999-12-31'");

    final String column;
    final String type;
    final String values;

    Sort(String column, String type, String values) {
      this.column = column;
      this.type = type;
      this.values = values;
    }
  }

  private final Random random;
  private int aliases;

  RandomQueries(long seed) {
    random = new Random(seed);
  }

  String table(String name) {
    String rows =
        several(
            4 + random.nextInt(20),
            ", ",
            () ->
                Arrays.stream(Sort.values())
                    .map(this::constant)
                    .collect(Collectors.joining(", ", "(", ")")));
    return "create or replace temp view %s as select * from (values %s) v(i, d, f, s, t)%s"
        .formatted(name, rows, name.equals("none") ? " where false" : "");
  }

  String query() {
    return choose(
        () -> rows(2),
        this::grouped,
        this::grouped,
        this::windowed,
        () ->
            rows(1)
                + " order by 1 %s, 2 %s, 3 %s, 4 %s, 5 %s limit %d"
                    .formatted(
                        direction(),
                        direction(),
                        direction(),
                        direction(),
                        direction(),
                        random.nextInt(9)));
  }

  /** Has the columns of a table. */
  private String rows(int depth) {
    if (depth > 0 && random.nextInt(5) == 0) {
      return "("
          + rows(depth - 1)
          + ") "
          + pick("union", "union all", "intersect", "intersect all", "except", "except all")
          + " ("
          + rows(depth - 1)
          + ")";
    }
    List<String> scope = new ArrayList<>();
    String from = from(scope, depth);
    return "select "
        + pick("", "", "distinct ")
        + Arrays.stream(Sort.values())
            .map(sort -> value(sort, scope, depth) + " as " + sort.column)
            .collect(Collectors.joining(", "))
        + from;
  }

  private String grouped() {
    List<String> scope = new ArrayList<>();
    String from = from(scope, 2);
    String first = column(sort(), scope);
    String second = column(sort(), scope);
    String calls = several(1 + random.nextInt(4), ", ", () -> aggregate(scope));
    if (random.nextInt(4) == 0 || first.equals(second)) {
      return "select " + calls + from;
    }
    // Without the empty set, for which Spark gives no row over no rows.
    String keys =
        pick("%s, %s", "%s, %s", "%s, rollup(%s)", "grouping sets ((%s), (%s))")
            .formatted(first, second);
    return "select "
        + first
        + ", "
        + second
        + ", "
        + calls
        + from
        + " group by "
        + keys
        + pick("", " having count(*) > 1");
  }

  private String windowed() {
    List<String> scope = new ArrayList<>();
    String from = from(scope, 1);
    return "select "
        + several(
            2,
            ", ",
            () -> {
              String key = column(sort(), scope);
              String over =
                  " over ("
                      + pick("", "partition by " + column(sort(), scope))
                      + " order by "
                      + key
                      + " "
                      + direction();
              // Only the ordering's own key is the same however ties fall.
              return key
                  + ", "
                  + choose(
                      () -> pick("rank()", "dense_rank()", "cume_dist()") + over + ")",
                      () ->
                          "sum("
                              + column(Sort.INT, scope)
                              + ")"
                              + over
                              + pick("", " range between current row and unbounded following")
                              + ")",
                      () -> "max(" + column(sort(), scope) + ")" + over + ")");
            })
        + from;
  }

  private String from(List<String> scope, int depth) {
    StringBuilder from = new StringBuilder(" from " + source(scope, depth));
    for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
      String left = pick(scope);
      String right = source(scope, depth - 1);
      Sort sort = sort();
      String on =
          left
              + "."
              + sort.column
              + pick(" = ", " = ", " = ", " is not distinct from ", " < ")
              + scope.get(scope.size() - 1)
              + "."
              + sort.column;
      from.append(pick(" join ", " join ", " left join ", " right join ", " full join "))
          .append(right)
          .append(" on ")
          .append(on)
          .append(random.nextInt(3) == 0 ? " and " + condition(scope, 0) : "");
    }
    return from + (random.nextInt(3) == 0 ? "" : " where " + condition(scope, depth));
  }

  private String source(List<String> scope, int depth) {
    String alias = "a" + aliases++;
    String source =
        depth > 0 && random.nextInt(4) == 0
            ? "(" + rows(0) + ")"
            : random.nextInt(15) == 0 ? "none" : pick(TABLES.subList(0, 3));
    scope.add(alias);
    return source + " " + alias;
  }

  private String condition(List<String> scope, int depth) {
    Sort sort = sort();
    if (random.nextInt(3) == 0) {
      return "("
          + condition(scope, Math.max(0, depth - 1))
          + pick(" and ", " or ", " and not ")
          + condition(scope, Math.max(0, depth - 1))
          + ")";
    } else if (depth > 0 && random.nextBoolean()) {
      return choose(
          () -> pick("", "not ") + "exists " + subquery(scope, inner -> "1"),
          () ->
              "("
                  + column(sort, scope)
                  + pick(" in ", " not in ")
                  + subquery(scope, inner -> column(sort, inner))
                  + ")");
    }
    return "("
        + value(sort, scope, depth - 1)
        + choose(
            () -> comparison() + value(sort, scope, depth - 1),
            () -> comparison() + constant(sort),
            () -> pick(" is null", " is not null"),
            () -> pick(" in (", " not in (") + several(3, ", ", () -> constant(sort)) + ")")
        + ")";
  }

  private String subquery(List<String> outer, Function<List<String>, String> item) {
    List<String> inner = new ArrayList<>();
    String from = source(inner, 0);
    Sort sort = sort();
    String tie = column(sort, inner) + pick(" = ", comparison()) + column(sort, outer);
    return "(select "
        + item.apply(inner)
        + " from "
        + from
        + " where "
        + pick(tie, tie + " and " + condition(inner, 0), condition(inner, 0))
        + ")";
  }

  private String value(Sort sort, List<String> scope, int depth) {
    return switch (random.nextInt(depth > 0 ? 10 : 9)) {
      case 0 -> "coalesce(" + column(sort, scope) + ", " + constant(sort) + ")";
      case 1 ->
          "case when "
              + column(sort(), scope)
              + " is null then "
              + column(sort, scope)
              + " else "
              + constant(sort)
              + " end";
      case 9 ->
          subquery(
              scope,
              inner ->
                  sort == Sort.INT && random.nextBoolean()
                      ? "cast(count(*) as int)"
                      : pick("min(", "max(") + column(sort, inner) + ")");
      default -> column(sort, scope);
    };
  }

  private String aggregate(List<String> scope) {
    String call =
        choose(
            () -> "count(*)",
            () -> pick("count(", "count(distinct ", "min(", "max(") + value(sort(), scope, 0) + ")",
            () ->
                pick("sum(", "sum(distinct ")
                    + column(pick(Sort.INT, Sort.DECIMAL, Sort.DOUBLE), scope)
                    + ")");
    return call + (random.nextInt(5) == 0 ? " filter (where " + condition(scope, 0) + ")" : "");
  }

  private String constant(Sort sort) {
    return "cast("
        + (random.nextInt(6) == 0 ? "null" : pick(sort.values.split(" ", -1)))
        + " as "
        + sort.type
        + ")";
  }

  private String column(Sort sort, List<String> scope) {
    return pick(scope) + "." + sort.column;
  }

  private String comparison() {
    return pick(" = ", " <> ", " < ", " <= ", " > ", " >= ", " is distinct from ");
  }

  private String direction() {
    return pick("asc", "desc") + pick(" nulls first", " nulls last");
  }

  private Sort sort() {
    return pick(Sort.values());
  }

  private static String several(int count, String separator, Supplier<String> part) {
    return Stream.generate(part).limit(count).collect(Collectors.joining(separator));
  }

  @SafeVarargs
  private String choose(Supplier<String>... options) {
    return options[random.nextInt(options.length)].get();
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
