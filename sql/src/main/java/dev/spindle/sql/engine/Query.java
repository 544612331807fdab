package dev.spindle.sql.engine;

import dev.spindle.core.common.Threads;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.Secrets;
import dev.spindle.core.lineage.CallSite;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.optimizer.Estimator;
import dev.spindle.sql.optimizer.Optimizer;
import dev.spindle.sql.physical.Execution;
import dev.spindle.sql.physical.Planner;
import dev.spindle.sql.physical.Step;
import dev.spindle.sql.vector.Batch;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One plan, optimized and ready to run once. For one thread. */
final class Query {
  private static final long STACK_BYTES = 256 << 20;

  private final Driver driver;
  private final Step root;
  private final Execution execution;

  /** The supplier is called on a thread with a deep stack. */
  Query(Supplier<RelNode> plan, Driver driver, Settings settings) {
    Estimator estimator = new Estimator();
    this.driver = driver;
    this.root =
        onDeepStack(
            () -> new Planner(Instant.now()).plan(Optimizer.optimize(plan.get(), estimator)));
    this.execution = new Execution(root, driver, settings, estimator);
  }

  /** Tells the listeners of the query, and marks its jobs as its own. */
  <T> T run(long id, Function<RDD<Batch>, T> action) {
    Map<String, String> properties = driver.localProperties();
    String enclosing = properties.put(Event.QueryStarted.ID_PROPERTY, String.valueOf(id));
    String description = properties.getOrDefault(Driver.CALL_SITE, CallSite.capture().toString());
    driver
        .events()
        .post(new Event.QueryStarted(System.currentTimeMillis(), id, description, node(root)));
    try {
      T result = action.apply(execution.start());
      postEnd(id, Event.Ending.SUCCEEDED, null);
      return result;
    } catch (Throwable failure) {
      postEnd(id, Event.Ending.FAILED, failure.toString());
      throw failure;
    } finally {
      properties.compute(Event.QueryStarted.ID_PROPERTY, (key, own) -> enclosing);
    }
  }

  String explain() {
    return text(root, "");
  }

  /** A loop of withColumn or union makes a plan thousands deep, and all who rewrite it recurse. */
  private static Step onDeepStack(Supplier<Step> planning) {
    try {
      return CompletableFuture.supplyAsync(
              planning, work -> Threads.daemons("planner", STACK_BYTES).newThread(work).start())
          .join();
    } catch (CompletionException e) {
      throw Unchecked.rethrow(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private void postEnd(long id, Event.Ending ending, @Nullable String failure) {
    driver
        .events()
        .post(
            new Event.QueryEnded(
                System.currentTimeMillis(), id, ending, failure, execution.rowCounts()));
  }

  private Event.PlanNode node(Step step) {
    return new Event.PlanNode(
        execution.id(step),
        step.name(),
        Secrets.hideUrlPasswords(step.detail()),
        step.inputs().stream().map(this::node).toList());
  }

  static String text(Step step, String indent) {
    return indent
        + (step.name() + " " + step.detail()).strip()
        + "\n"
        + step.inputs().stream()
            .map(input -> text(input, indent + "  "))
            .collect(Collectors.joining());
  }
}
