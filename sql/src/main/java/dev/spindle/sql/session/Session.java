package dev.spindle.sql.session;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.engine.Engine;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.Generators;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.parser.Catalog;
import dev.spindle.sql.parser.Sql;
import dev.spindle.sql.parser.View;
import dev.spindle.sql.source.DataSource;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.ReadRequest;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.window.WindowFunctions;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** What a {@code SparkSession} holds. Thread-safe. */
public final class Session implements Catalog {
  private static final Logger LOG = LogManager.getLogger(Session.class);

  private final SparkContext context;
  private final Settings initial;
  private final Configuration configuration;
  private final Engine engine;
  private final Views views;
  private final Map<String, Function<List<Node>, Node>> functions = new ConcurrentHashMap<>();

  public Session(SparkContext context, Map<String, String> options) {
    Map<String, String> values = new HashMap<>(context.conf().getAllAsJavaMap());
    values.putAll(options);
    this.context = context;
    this.initial = new Settings(values);
    this.configuration = new Configuration(initial);
    this.engine = new Engine(context.driver(), configuration::settings);
    this.views = new Views();
  }

  /** Shares the other's cache and global views. */
  public Session(Session other) {
    this.context = other.context;
    this.initial = other.initial;
    this.configuration = new Configuration(initial);
    this.engine = other.engine.withSettings(configuration::settings);
    this.views = other.views.forNewSession();
  }

  public SparkContext context() {
    return context;
  }

  public Driver driver() {
    return context.driver();
  }

  @Override
  public Engine engine() {
    context.assertNotStopped();
    SparkErrors.refuseInTask("A Dataset");
    return engine;
  }

  public Configuration configuration() {
    return configuration;
  }

  public Settings settings() {
    return configuration.settings();
  }

  public Views views() {
    return views;
  }

  public SourceContext sourceContext() {
    return new SourceContext(driver(), settings(), context.hadoopConfiguration(), zone());
  }

  @Override
  public Relation read(
      String format,
      List<String> paths,
      @Nullable List<Field> schema,
      Map<String, String> options) {
    try {
      ReadRequest request = new ReadRequest(sourceContext(), paths, schema, new Options(options));
      return Relation.scan(this, DataSource.named(format, driver().classLoader()).read(request));
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  public Optional<View> findView(List<String> name) {
    return views.find(name);
  }

  @Override
  public void createView(String name, View view, boolean global, boolean replace) {
    views.create(name, view, global, replace);
  }

  @Override
  public boolean dropView(String name, boolean global) {
    Optional<View> dropped = views.drop(name, global);
    dropped.ifPresent(view -> engine().uncache(view.lastRows().plan()));
    return dropped.isPresent();
  }

  @Override
  public List<String> viewNames() {
    return views.names();
  }

  @Override
  public void set(String key, String value) {
    configuration.set(key, value);
  }

  @Override
  public Optional<String> setting(String key) {
    return configuration.find(key);
  }

  @Override
  public Relation table(List<String> name) {
    String written = String.join(".", name);
    Relation view =
        views
            .find(name)
            .map(View::rows)
            .orElseThrow(
                () ->
                    new AnalysisFailure(
                        "There is no view `"
                            + written
                            + "`."
                            + Names.suggestion(written, views.names())
                            + " Make one with createOrReplaceTempView; there is no metastore."));
    return Relation.of(this, view.plan(), view.attributes()).as(name);
  }

  /** A built-in function keeps its name. */
  public void register(String name, Function<List<Node>, Node> function) {
    if (Functions.exists(name)
        || AggregateFunctions.exists(name)
        || WindowFunctions.exists(name)
        || Generators.isGenerator(name)) {
      LOG.warn(
          "Calls of `{}` go to the built-in function, not to yours. Register it under another name.",
          name);
      return;
    }
    functions.put(name.toLowerCase(Locale.ROOT), function);
  }

  @Override
  public ZoneId zone() {
    return settings().find(SessionSettings.TIME_ZONE).orElseGet(ZoneId::systemDefault);
  }

  @Override
  public boolean javaTime() {
    return settings().get(SessionSettings.JAVA_TIME);
  }

  @Override
  public Node parse(String expression) {
    return Sql.expression(expression, this);
  }

  @Override
  public Optional<Node> userCall(String name, List<Node> arguments) {
    return Optional.ofNullable(functions.get(name.toLowerCase(Locale.ROOT)))
        .map(function -> function.apply(arguments));
  }
}
