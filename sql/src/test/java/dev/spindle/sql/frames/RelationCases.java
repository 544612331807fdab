package dev.spindle.sql.frames;

import static org.apache.spark.sql.functions.*;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.*;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.*;

/** Joins, aggregations, set operations, missing values and statistics. */
final class RelationCases extends Cases {
  RelationCases(SparkSession spark) {
    super(spark);
    joins();
    aggregations();
    sets();
    cleaning();
  }

  private void joins() {
    Column sameTeam = staff.col("team").equalTo(teams.col("team"));
    for (String kind : List.of("inner", "left_outer", "right", "full", "semi", "leftanti")) {
      add(kind + " join on a condition", () -> staff.join(teams, sameTeam, kind));
      add(kind + " join using a column", () -> staff.join(teams, "TEAM", kind));
    }
    add("unknown kind of join", () -> staff.join(teams, sameTeam, "sideways"));
    add("cross join", () -> teams.crossJoin(spark.range(2)));
    add(
        "both keys of a using join",
        () ->
            staff
                .as("s")
                .join(teams.as("t"), "team", "full")
                .select(col("team"), col("s.team"), teams.col("team")));
    add(
        "star of a using join's side",
        () -> staff.as("s").join(teams.as("t"), "team").select("t.*"));
    add(
        "hidden key in a later join",
        () -> staff.join(teams, "team", "left").join(spark.range(1), teams.col("team").isNull()));
    add("using keys of two types", () -> staff.join(spark.range(3), "id", "full"));
    add("ambiguous after a join", () -> staff.join(teams, sameTeam).select("team"));
    add(
        "drop one side's column",
        () -> staff.join(broadcast(teams), sameTeam).drop(teams.col("team")));
    add(
        "self-join by aliases",
        () ->
            staff
                .as("x")
                .join(staff.as("y"), col("x.id").plus(1).equalTo(col("y.id")))
                .select("x.name", "y.name"));
    add(
        "self-join on one column",
        () -> teams.join(teams, teams.col("team").equalTo(teams.col("team"))));
    add("ambiguous self-join", () -> teams.join(teams, teams.col("floor").gt(teams.col("floor"))));
    add(
        "join with its own aggregate",
        () -> {
          Dataset<Row> top = staff.groupBy("team").agg(max("id").as("top"));
          return staff.join(
              top,
              staff
                  .col("team")
                  .equalTo(top.col("team"))
                  .and(staff.col("id").equalTo(top.col("top"))));
        });
    add(
        "a side that a using join hid",
        () -> {
          Dataset<Row> high = teams.filter(col("floor").gt(1)).select("team");
          return teams
              .as("all")
              .join(high.as("high"), "team", "left")
              .withColumn("one", lit(1))
              .filter(col("high.team").isNull());
        });
    add(
        "using joins in a chain",
        () ->
            staff
                .as("s")
                .join(teams.as("t"), "team", "left")
                .join(teams.toDF("team", "level").as("u"), "team", "right")
                .select("team", "s.team", "t.team", "u.team", "level"));
    add("joinWith", () -> staff.select("id", "team").joinWith(teams, sameTeam, "left"));
  }

  private void aggregations() {
    add(
        "aggregate names",
        () ->
            staff
                .groupBy("team")
                .agg(
                    count("*"),
                    countDistinct("pay"),
                    sum("id").plus(1),
                    avg("id"),
                    mean("id"),
                    first("team"),
                    max(col("id").cast("long")),
                    sum_distinct(col("id")),
                    count(lit(1)),
                    sum("id").cast("int")));
    add(
        "statistic names",
        () ->
            Arrays.asList(
                staff
                    .agg(
                        stddev("id"),
                        variance("id"),
                        last("id", true),
                        collect_list("id"),
                        approx_count_distinct("id"),
                        percentile_approx(col("id"), lit(0.5), lit(100)),
                        countDistinct("id", "name"),
                        countDistinct(col("*")),
                        median(col("id")))
                    .columns()));
    add(
        "group by an expression",
        () -> staff.groupBy(col("id").mod(2), upper(col("team")).as("u")).count());
    add(
        "shorthand aggregates",
        () -> staff.groupBy("team").max().join(staff.groupBy("team").sum("id"), "team"));
    add("shorthand on text", () -> staff.groupBy("team").sum("name"));
    add(
        "aggregates by a map",
        () ->
            staff
                .groupBy("team")
                .agg(new TreeMap<>(Map.of("id", "max", "*", "count", "pay", "mean"))));
    add("aggregate in select", () -> staff.select(max("id"), lit(1), count("name")));
    add("aggregate of nothing", () -> staff.limit(0).agg(count("*"), sum("id")));
    add("ungrouped column", () -> staff.groupBy("team").agg(col("id")));
    add("nested aggregate", () -> staff.agg(sum(max("id"))));
    add("aggregate in withColumn", () -> staff.withColumn("m", max("id")));
    add(
        "sort by an aggregate",
        () -> staff.groupBy("team").count().orderBy(sum("id").desc()).collectAsList());
    add("filter by an aggregate", () -> staff.groupBy("team").count().filter(max("id").gt(4)));
    add(
        "group by a nested field",
        () ->
            nested
                .groupBy("s.x")
                .agg(max("s.t.y"))
                .join(nested.groupBy(col("s.x")).sum("id"), "x"));
    add("group by a literal", () -> staff.groupBy(lit(1)).count());
    add("sort by a position that is not there", () -> teams.orderBy(lit(3)));
    add(
        "sort by a position within partitions",
        () -> teams.coalesce(1).sortWithinPartitions(lit(2).desc()).collectAsList());
    add(
        "window ordered by a number",
        () ->
            teams
                .coalesce(1)
                .select(
                    col("team").as("t"),
                    col("floor").multiply(-1),
                    sum("floor").over(Window.partitionBy(lit(1)).orderBy(lit(2))).as("n")));
    add(
        "distinct and plain aggregates",
        () ->
            staff
                .groupBy("team")
                .agg(
                    countDistinct("pay"),
                    count_distinct(col("name"), col("id")),
                    sum("id"),
                    size(collect_set("pay"))));
    add(
        "key inside an aggregate's expression",
        () -> staff.groupBy(col("id").mod(2)).agg(col("id").mod(2).plus(max("id")).as("n")));
    add("sort by a number", () -> teams.orderBy(lit(2), col("floor").desc()).collectAsList());
    add(
        "sort by the second column",
        () ->
            teams
                .select(col("team"), col("floor").multiply(-1).as("down"))
                .orderBy(lit(2))
                .collectAsList());
    add(
        "rollup with a default",
        () ->
            teams.rollup("team").agg(coalesce(col("team"), lit("all")).as("label"), count("team")));
    add(
        "rollup",
        () -> staff.rollup("team", "pay").agg(count("*"), grouping("pay"), grouping_id()));
    add("cube", () -> teams.cube(col("team"), col("floor")).sum("floor"));
    add("pivot", () -> staff.groupBy(col("id").mod(2).as("odd")).pivot("team").sum("id"));
    add("pivot count", () -> staff.groupBy("pay").pivot("team", List.of("a", "z")).count());
    add(
        "pivot of two aggregates",
        () ->
            staff
                .groupBy("pay")
                .pivot("id", List.of(1, 2))
                .agg(max("name").as("n"), count("team"), sum("id").plus(1)));
    add(
        "unpivot",
        () ->
            staff.unpivot(
                new Column[] {col("name")}, new Column[] {col("id"), col("pay")}, "what", "value"));
    add("unpivot the rest", () -> teams.melt(new Column[] {col("team")}, "what", "value"));
  }

  private void sets() {
    Dataset<Row> used = staff.select("team");
    Dataset<Row> known = teams.select("team");
    add("union widens", () -> staff.select("id").union(staff.select("pay")));
    add("union of other widths", () -> staff.union(teams));
    add(
        "union of structs with other names",
        () ->
            teams
                .select(struct("floor").as("s"))
                .union(teams.select(struct(col("floor").as("f")))));
    add(
        "union of structs with other names and types",
        () ->
            teams
                .select(struct("team", "floor").as("s"))
                .union(
                    teams.select(struct(col("team").as("t"), col("floor").cast("long").as("f")))));
    add("union of a number and text", () -> teams.select("floor").union(teams.select(lit("7"))));
    add("unionByName", () -> teams.unionByName(teams.select("floor", "TEAM")));
    add("unionByName fills", () -> teams.unionByName(staff, true));
    add("unionByName lacks a column", () -> teams.unionByName(staff.select("team", "id")));
    add(
        "unionByName of structs",
        () ->
            teams
                .select(struct("team", "floor").as("s"))
                .unionByName(teams.select(struct("floor", "team").as("s"))));
    add("column of a union's first side", () -> teams.union(teams).select(teams.col("floor")));
    add("intersect", () -> used.intersect(known));
    add("intersectAll", () -> used.intersectAll(known.union(known)));
    add("except", () -> used.except(known));
    add("exceptAll", () -> used.exceptAll(known));
    add("distinct", used::distinct);
    add("distinct maps", nested::distinct);
    add("dropDuplicates", () -> staff.coalesce(1).dropDuplicates("team"));
    add(
        "order, offset and limit",
        () ->
            staff
                .orderBy(col("pay").desc_nulls_first(), col("id"))
                .offset(1)
                .limit(3)
                .collectAsList());
    add("negative limit", () -> staff.limit(-1));
    add("tail", () -> Arrays.asList((Row[]) staff.tail(2)));
    add(
        "partition counts",
        () ->
            List.of(
                staff.repartition(3).javaRDD().getNumPartitions(),
                staff.repartition(4, col("id")).coalesce(2).javaRDD().getNumPartitions(),
                spark.range(0, 9, 1, 3).javaRDD().getNumPartitions()));
    add(
        "sorted ranges",
        () ->
            staff
                .repartitionByRange(2, col("id").desc())
                .sortWithinPartitions(col("id").desc())
                .select("id")
                .collectAsList());
    add("sample", () -> spark.range(0, 40, 1, 2).sample(0.3, 7));
    add(
        "randomSplit",
        () ->
            spark.range(0, 20, 1, 2).randomSplitAsList(new double[] {1, 3}, 5).stream()
                .map(Dataset::collectAsList)
                .toList());
    add(
        "views",
        () -> {
          teams.createOrReplaceTempView("Teams");
          teams.createOrReplaceGlobalTempView("everywhere");
          return List.of(
              spark.table("teams").select("teams.floor").count(),
              spark.newSession().table("global_temp.everywhere").count(),
              spark.newSession().catalog().tableExists("teams"),
              spark.catalog().dropTempView("TEAMS"),
              spark.catalog().dropTempView("teams"));
        });
    add("unknown view", () -> spark.table("nowhere"));
    add(
        "cache",
        () -> {
          Dataset<Row> kept = staff.filter(col("id").gt(2)).cache();
          return List.of(
              kept.count(),
              kept.storageLevel().description(),
              kept.unpersist().storageLevel().isValid(),
              kept.localCheckpoint().count());
        });
  }

  private void cleaning() {
    add("drop missing", () -> staff.na().drop());
    add("drop all missing", () -> staff.na().drop("all", new String[] {"name", "pay"}));
    add("drop below a count", () -> staff.na().drop(3));
    add("fill", () -> staff.na().fill(1.5).na().fill("?", new String[] {"name", "id"}));
    add("fill by a map", () -> staff.na().fill(Map.<String, Object>of("pay", 0, "team", "none")));
    add(
        "replace",
        () ->
            staff
                .na()
                .replace("*", Map.of(20.0, 2.0, 1.0, 9.0))
                .na()
                .replace("name", Map.of("Bo", "Bob"))
                .collectAsList());
    add(
        "fill whole numbers with a fraction",
        () -> nested.select("s.x").na().fill(2.7).collectAsList());
    add("fill an unknown column", () -> staff.na().fill(0, new String[] {"none"}));
    add(
        "crosstab",
        () ->
            staff
                .stat()
                .crosstab("team", "pay")
                .select("team_pay", "`20.0`", "null")
                .orderBy("team_pay")
                .collectAsList());
    add("sampleBy", () -> staff.stat().sampleBy("team", Map.of("a", 1.0, "b", 0.0), 3));
    add("describe", () -> staff.filter(col("id").lt(5)).describe());
    add("summary", () -> teams.summary());
    add("chosen summary", () -> teams.summary("count_distinct", "10%"));
    add(
        "statistics",
        () ->
            List.of(
                Arrays.toString(staff.stat().approxQuantile("id", new double[] {0, 0.5, 1}, 0)),
                staff.stat().cov("id", "id"),
                staff.stat().corr("id", "id")));
  }
}
