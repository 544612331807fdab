package dev.spindle.sql.session;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.analysis.Environment;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.engine.Engine;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.spark.SparkContext;

/** What a {@code SparkSession} holds. Thread-safe. */
public final class Session implements Environment {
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

  /** The view of this name, with its columns qualified by it. */
  public Relation table(List<String> name) {
    String written = String.join(".", name);
    Relation view =
        views
            .find(name)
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

  public void register(String name, Function<List<Node>, Node> function) {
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
    throw new AnalysisFailure(
        "SQL text is not supported: "
            + expression
            + ". Build the expression with functions and Column.");
  }

  @Override
  public Optional<Node> userCall(String name, List<Node> arguments) {
    return Optional.ofNullable(functions.get(name.toLowerCase(Locale.ROOT)))
        .map(function -> function.apply(arguments));
  }
}
