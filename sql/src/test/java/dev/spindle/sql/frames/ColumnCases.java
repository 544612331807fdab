package dev.spindle.sql.frames;

import static org.apache.spark.sql.functions.*;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.*;
import org.apache.spark.sql.api.java.*;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.types.*;

/** Names, nested fields, generators, windows, user functions and printing. */
final class ColumnCases extends Cases {
  ColumnCases(SparkSession spark) {
    super(spark);
    names();
    nestedFields();
    windows();
    userFunctions();
    printing();
  }

  private void names() {
    Column id = col("id");
    add("names ignore case", () -> staff.select("ID", "Name"));
    add(
        "operator names",
        () ->
            staff.select(
                id.plus(1),
                id.notEqual(2),
                id.between(2, 3),
                id.isin(1, 2),
                col("name").isNull(),
                id.unary_$minus(),
                id.eqNullSafe(1),
                col("name").startsWith("A"),
                col("name").substr(1, 2),
                col("name").like("A%"),
                col("pay").isNaN()));
    add(
        "cast names",
        () ->
            staff.select(
                id.cast("string"),
                id.plus(1).cast("long"),
                id.cast("long").plus(1),
                id.try_cast("byte"),
                id.cast("long").cast("string"),
                id.as("x").cast("long"),
                col("ID").plus(1),
                id.as("y").plus(1)));
    add(
        "literal names",
        () ->
            spark
                .range(1)
                .select(
                    lit(1),
                    lit("a"),
                    lit(null),
                    lit(2.5),
                    lit(true),
                    lit(3L),
                    lit(new int[] {1, 2}),
                    lit(new java.math.BigDecimal("0.050"))));
    add(
        "case names",
        () ->
            staff.select(
                when(id.gt(3), "hi").when(id.gt(1), "mid"), when(id.gt(3), 1).otherwise(0)));
    add("unknown column", () -> staff.select("nme"));
    add("type error", () -> nested.select(col("a").plus(1)));
    add("filter needs a boolean", () -> staff.filter(id));
    add("ambiguous name", () -> staff.select(id, col("pay").as("id")).select("id"));
    add("repeated column", () -> staff.select(id, id).select("id"));
    add("dotted name", () -> staff.select(id.as("a.b")).select("`a.b`"));
    add(
        "withColumn replaces",
        () -> staff.withColumn("PAY", id.multiply(2)).withColumn("one", lit(1)));
    add("withColumns", () -> staff.withColumns(new TreeMap<>(Map.of("id", id.plus(1), "z", id))));
    add(
        "rename",
        () ->
            staff
                .withColumnRenamed("NAME", "who")
                .withColumnRenamed("none", "x")
                .withColumnsRenamed(new TreeMap<>(Map.of("id", "j", "j", "k"))));
    add(
        "drop a repeated name",
        () -> staff.join(teams, staff.col("team").equalTo(teams.col("team"))).drop("team"));
    add(
        "column of a renamed frame",
        () -> staff.withColumnRenamed("name", "who").select(staff.col("id")));
    add("isin nothing", () -> staff.filter(col("id").isin()));
    add("drop", () -> staff.drop("NAME", "none").drop(col("team")).drop(staff.col("pay")));
    add("toDF", () -> teams.toDF("x", "y"));
    add("toDF of the wrong width", () -> teams.toDF("x"));
    add("qualified star", () -> staff.as("s").select(col("s.*"), col("s.id").as("again")));
    add("qualifier survives select", () -> staff.as("s").select("id", "name").select("s.id"));
    add("colRegex", () -> staff.select(staff.colRegex("`.*a.*`")));
    add("filter on a dropped column", () -> staff.select("name").filter(id.gt(4)));
    add(
        "sort on a dropped column",
        () -> staff.select("name", "team").drop("team").orderBy(id.desc()).collectAsList());
    add("dropped column after distinct", () -> staff.select("name").distinct().orderBy("id"));
    add("no dropped column in select", () -> staff.select("name").select("id"));
    add(
        "filter on a replaced column",
        () -> staff.withColumn("id", id.plus(10)).filter(staff.col("id").lt(3)));
    add("another frame's column", () -> staff.select(teams.col("team")));
    add(
        "metadata",
        () ->
            staff
                .select(id.as("k", new MetadataBuilder().putString("comment", "key").build()))
                .withColumnRenamed("k", "j")
                .schema()
                .json());
    add("to a schema", () -> staff.to(StructType.fromDDL("name string, ID bigint, extra int")));
  }

  private void nestedFields() {
    add(
        "nested fields",
        () ->
            nested.select(
                col("s.x"),
                col("S.T.Y"),
                col("s").getField("t").getField("y"),
                col("r.k"),
                col("m.k"),
                col("m").getItem("k"),
                col("s.x").plus(1),
                col("s.x").cast("long"),
                nested.col("s.t.y")));
    add(
        "array element",
        () ->
            nested
                .filter(col("id").equalTo(1))
                .select(col("a").getItem(0), col("r").getItem(0).getField("v")));
    add("nested field of an unknown column", () -> nested.select("q.x"));
    add(
        "dropFields",
        () ->
            nested.select(
                col("s")
                    .dropFields(
                        scala.jdk.javaapi.CollectionConverters.asScala(List.of("t")).toList())
                    .as("s")));
    add(
        "struct of nested fields",
        () ->
            nested.select(
                struct(col("s.x"), col("s").getField("t"), col("id").cast("long"), lit(1))
                    .as("u")));
    add(
        "explode beside a window",
        () -> nested.select(explode(col("a")), count("*").over().as("n")));
    add("struct star", () -> nested.select("id", "s.*"));
    add("unknown field", () -> nested.select("s.z"));
    add(
        "struct",
        () ->
            teams.select(
                struct(col("team"), col("floor").plus(1), col("floor").as("f")),
                struct(col("*")).as("all"),
                array(col("floor"), lit(2))));
    add(
        "withField",
        () ->
            nested.select(col("s").withField("x", lit("new")).withField("t.z", col("id")).as("s")));
    add("explode", () -> nested.select(col("id"), explode(col("a"))));
    add("explode outer", () -> nested.withColumn("e", explode_outer(col("a"))).select("id", "e"));
    add("explode a map", () -> nested.select(explode(col("m")), col("id")));
    add(
        "posexplode with names",
        () -> nested.select(posexplode(col("a")).as(new String[] {"p", "v"})));
    add(
        "two generators",
        () -> nested.select(explode(col("a")).as("x"), explode(col("r")).as("y")));
    add("nested generator", () -> nested.select(explode(col("a")).plus(1)));
    add("generator over an aggregate", () -> teams.agg(explode(array(min("floor"), max("floor")))));
  }

  private void windows() {
    WindowSpec byTeam = Window.partitionBy("team").orderBy(col("id").desc());
    add(
        "window names",
        () ->
            staff.select(
                row_number().over(byTeam),
                sum("id").over(byTeam),
                count("*").over(),
                lag("id", 1).over(byTeam),
                max("id").over(byTeam.rowsBetween(-1, 1)),
                rank().over(byTeam),
                sum("id").over(Window.orderBy("id").rangeBetween(-2, Window.unboundedFollowing())),
                lead("id", 2, 0).over(byTeam)));
    add(
        "window in arithmetic",
        () ->
            staff.withColumn(
                "share", col("id").divide(sum("id").over(Window.partitionBy("team")))));
    add(
        "window over aggregates",
        () ->
            staff
                .groupBy("team")
                .agg(
                    rank().over(Window.orderBy(sum("id").desc())).as("r"),
                    sum(sum("id")).over().as("all")));
    add("window over a window", () -> staff.select(sum(row_number().over(byTeam)).over().as("n")));
    add("window in a filter", () -> staff.filter(row_number().over(byTeam).equalTo(1)));

    add("rank without a window", () -> staff.select(rank()));
    add(
        "lateral alias",
        () -> teams.select(col("floor").plus(1).as("up"), col("up").plus(1).as("top")));
  }

  private void userFunctions() {
    add(
        "udf",
        () ->
            staff.select(
                udf((UDF2<String, Integer, String>) (name, id) -> name + id, DataTypes.StringType)
                    .apply(col("name"), col("id"))));
    add(
        "registered udf",
        () -> {
          spark.udf().register("twice", (UDF1<Integer, Long>) id -> 2L * id, DataTypes.LongType);
          return staff.select(callUDF("twice", col("id")));
        });
    add(
        "udf of nested values",
        () ->
            nested.select(
                udf(
                        (UDF2<Row, scala.collection.Seq<Integer>, Row>)
                            (s, a) -> row(s == null ? null : s.getAs("x"), List.of(a.size())),
                        StructType.fromDDL("x int, n array<int>"))
                    .apply(col("s"), col("a"))
                    .as("u")));
    add(
        "udf of the wrong type",
        () ->
            staff.select(
                udf((UDF1<Integer, String>) id -> "x", DataTypes.LongType).apply(col("id"))));
    add(
        "udf without arguments",
        () ->
            teams.select(
                udf((UDF0<Integer>) () -> 7, DataTypes.IntegerType)
                    .asNonNullable()
                    .withName("seven")
                    .apply()));
  }

  private void printing() {
    Dataset<Row> wide =
        table(
            "t string, n int",
            row("a line\nbreak and\ta long tail", 1),
            row("日本語", null),
            row("", 3));
    add("show", () -> printed(staff::show));
    add(
        "show some",
        () ->
            printed(
                () -> {
                  staff.show(2);
                  staff.show(1, false);
                  staff.show(0);
                }));
    add(
        "show long and wide text",
        () ->
            printed(
                () -> {
                  wide.show();
                  wide.show(false);
                  wide.show(5, 3);
                }));
    add(
        "show vertically",
        () ->
            printed(
                () -> {
                  wide.show(2, 10, true);
                  wide.limit(0).show(2, 0, true);
                  wide.show(5, 0, true);
                }));
    add(
        "show nested",
        () -> printed(() -> nested.withColumn("b", lit(new byte[] {1, -1})).show(false)));
    add(
        "show nothing",
        () ->
            printed(
                () -> {
                  staff.limit(0).show();
                  spark.emptyDataFrame().show();
                  teams.select().show();
                }));
    add(
        "printSchema",
        () ->
            printed(
                () -> {
                  nested.printSchema();
                  nested.printSchema(1);
                }));
    add(
        "schema forms",
        () ->
            List.of(
                nested.schema().json(),
                nested.schema().sql(),
                nested.schema().simpleString(),
                nested.schema().toString(),
                teams.schema().prettyJson(),
                nested.toString(),
                teams.toString(),
                Arrays.toString(teams.dtypes())));
    add(
        "schema from JSON",
        () -> DataType.fromJson(nested.schema().json()).equals(nested.schema()));
    add(
        "schema from DDL",
        () ->
            StructType.fromDDL(
                    "`a b` decimal(5, 2) not null comment 'it', c MAP<string, array<long>>, d timestamp_ntz")
                .toDDL());
    add("bad DDL", () -> StructType.fromDDL("a intt"));
  }
}
