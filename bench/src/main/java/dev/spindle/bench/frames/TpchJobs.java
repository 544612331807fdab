package dev.spindle.bench.frames;

import static java.util.Objects.requireNonNull;

import dev.spindle.bench.job.Job;
import dev.spindle.bench.job.Run;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * The 22 queries of TPC-H, over Parquet with exact decimals. The data and the queries come from the
 * io.trino.tpch library. The scale is the scale factor.
 */
public final class TpchJobs {
  private static final int QUERIES = 22;

  static final Job.Input TABLES =
      new Job.Input("tpch", run -> TpchTable.getTables().forEach(table -> write(run, table)));

  private TpchJobs() {}

  public static List<Job> all() {
    return IntStream.rangeClosed(1, QUERIES)
        .mapToObj(
            query -> Job.computing("q" + query, run -> digest(query(run, query))).reading(TABLES))
        .toList();
  }

  static List<Row> query(Run run, int number) {
    SparkSession session = run.session();
    for (TpchTable<?> table : TpchTable.getTables()) {
      if (!session.catalog().tableExists(table.getTableName())) {
        session
            .read()
            .parquet(run.in() + "/" + table.getTableName())
            .createOrReplaceTempView(table.getTableName());
      }
    }
    List<Row> rows = List.of();
    for (String statement :
        text(number).replace("REPLACE VIEW", "REPLACE TEMPORARY VIEW").strip().split(";", 0)) {
      rows = session.sql(statement).collectAsList();
    }
    return rows;
  }

  private static String digest(List<Row> rows) {
    // Sorted, because some queries leave the order of ties open.
    return rows.size()
        + " "
        + rows.stream().map(row -> row.mkString("|")).sorted().toList().hashCode();
  }

  private static String text(int number) {
    try (InputStream file = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      return new String(requireNonNull(file).readAllBytes(), StandardCharsets.UTF_8)
          .replaceAll("--.*", "")
          .replaceAll("decimal '(.*?)'", "$1");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(Run run, TpchTable<?> table) {
    String name = table.getTableName();
    double scale = run.scale();
    int parts =
        table.equals(TpchTable.NATION) || table.equals(TpchTable.REGION)
            ? 1
            : (int) Math.ceil(2 * scale);
    StructType schema = new StructType();
    for (TpchColumn<?> column : table.getColumns()) {
      schema = schema.add(column.getColumnName(), type(column));
    }
    JavaRDD<Row> rows =
        run.context()
            .parallelize(IntStream.rangeClosed(1, parts).boxed().toList(), parts)
            .flatMap(part -> rows(TpchTable.getTable(name), scale, part, parts));
    run.session().createDataFrame(rows, schema).write().parquet(run.in() + "/" + name);
  }

  private static <E extends TpchEntity> Iterator<Row> rows(
      TpchTable<E> table, double scale, int part, int parts) {
    Iterator<E> entities = table.createGenerator(scale, part, parts).iterator();
    return Stream.generate(() -> entities.hasNext() ? entities.next() : null)
        .takeWhile(Objects::nonNull)
        .map(
            entity ->
                RowFactory.create(
                    table.getColumns().stream().map(column -> value(column, entity)).toArray()))
        .iterator();
  }

  private static DataType type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> DataTypes.LongType;
      case INTEGER -> DataTypes.IntegerType;
      case DATE -> DataTypes.DateType;
      case DOUBLE -> DataTypes.createDecimalType(15, 2);
      case VARCHAR -> DataTypes.StringType;
    };
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> (Object) column.getIdentifier(entity);
      case INTEGER -> (Object) column.getInteger(entity);
      case DATE -> java.sql.Date.valueOf(LocalDate.ofEpochDay(column.getDate(entity)));
      case DOUBLE -> BigDecimal.valueOf(Math.round(100 * column.getDouble(entity)), 2);
      case VARCHAR -> column.getString(entity);
    };
  }
}
