package dev.spindle.sql.source;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.sql.engine.Engine;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.table.LocalTable;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Reads and writes through the sources on a local driver. Options are given as name, value... */
public final class Sources implements AutoCloseable {
  public static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  private final Driver driver =
      Driver.start(new Settings(Map.of("spark.master", "local[2]", "spark.ui.enabled", "false")));
  public final Configuration hadoop = HadoopConfigurations.create(driver.settings());
  private Settings settings = driver.settings();
  private final Engine engine = new Engine(driver, () -> settings);

  public static Path sparkWritten(String name) throws URISyntaxException {
    return Path.of(Sources.class.getResource("/spark-written/" + name).toURI());
  }

  public static Path file(Path path, String text) throws IOException {
    Files.createDirectories(path.getParent());
    return Files.writeString(path, text);
  }

  /** The data files below a folder, by name. */
  public static List<Path> parts(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.getFileName().toString().startsWith("part-"))
          .sorted()
          .toList();
    }
  }

  /** Strings are given as such, and all else as the engine boxes it. */
  public static Table table(String schema, Object[]... rows) {
    List<Field> fields = Schemas.parseFields(schema);
    BatchBuilder batch = new BatchBuilder(Field.types(fields), rows.length);
    for (Object[] row : rows) {
      batch.addRow(
          Arrays.stream(row)
              .map(
                  value ->
                      value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : value)
              .toArray());
    }
    return new LocalTable(fields, batch.build());
  }

  public static Object[] row(Object... values) {
    return values;
  }

  public static String schema(Table table) {
    return table.fields().stream()
        .map(field -> field.name() + " " + field.type())
        .collect(Collectors.joining(", "));
  }

  public static Expression column(Table table, String name) {
    int index = Field.names(table.fields()).indexOf(name);
    return new ColumnRef(index, table.fields().get(index).type());
  }

  public static Expression call(String name, Expression... arguments) {
    return Functions.call(name, List.of(arguments), ZONE);
  }

  public void set(Setting<?> setting, Object value) {
    settings = settings.with(setting.key(), value.toString());
  }

  public void reset() {
    settings = driver.settings();
  }

  public Driver driver() {
    return driver;
  }

  /** The option {@code schema} stands for the user's schema. */
  public Table read(String format, Object path, String... options) throws IOException {
    Map<String, String> values = pairs(options);
    String schema = values.remove("schema");
    return DataSource.named(format, driver.classLoader())
        .read(
            new ReadRequest(
                context(),
                List.of(path.toString()),
                schema == null ? null : Schemas.parseFields(schema),
                new Options(values)));
  }

  /** The options {@code mode} and {@code partitionBy} stand for the writer's methods. */
  public void write(Table table, String format, Object path, String... options) throws Exception {
    Map<String, String> values = pairs(options);
    values.put("path", path.toString());
    String mode = Objects.requireNonNullElse(values.remove("mode"), "ERROR_IF_EXISTS");
    String partitionBy = values.remove("partitionBy");
    DataSource.named(format, driver.classLoader())
        .write(
            new WriteRequest(
                context(),
                table.fields(),
                WriteRequest.Query.of(engine, Plans.coalesce(Plans.scan(table), 1), table.fields()),
                partitionBy == null ? List.of() : List.of(partitionBy.split(",")),
                WriteRequest.Mode.valueOf(mode),
                new Options(values)));
  }

  /** What the scan gives, to which the filters are only hints, as {@code show} prints values. */
  public List<String> rows(Table table, Expression... filters) {
    return rows(table, IntStream.range(0, table.fields().size()).toArray(), filters);
  }

  public List<String> rows(Table table, int[] columns, Expression... filters) {
    List<Field> fields = Arrays.stream(columns).mapToObj(table.fields()::get).toList();
    return driver.collect(
        table
            .scan(columns, List.of(filters), driver)
            .flatMap(batch -> show(batch, fields).iterator(), false));
  }

  public static List<String> show(Batch batch, List<Field> fields) {
    List<ValueFormatter> formatters =
        fields.stream().map(field -> Formatters.forShow(field.type(), ZONE)).toList();
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      ByteOutput text = new ByteOutput(64);
      for (int column = 0; column < fields.size(); column++) {
        Utf8.write(column == 0 ? "" : "|", text);
        if (batch.column(column).isNull(row)) {
          Utf8.write("NULL", text);
        } else {
          formatters.get(column).write(batch.column(column), row, text);
        }
      }
      rows.add(new String(text.toByteArray(), StandardCharsets.UTF_8));
    }
    return rows;
  }

  @Override
  public void close() {
    driver.close();
  }

  private SourceContext context() {
    return new SourceContext(driver, settings, hadoop, ZONE);
  }

  private static Map<String, String> pairs(String... options) {
    Map<String, String> values = new HashMap<>();
    for (int index = 0; index < options.length; index += 2) {
      values.put(options[index], options[index + 1]);
    }
    return values;
  }
}
