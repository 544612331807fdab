package dev.spindle.api.context;

import dev.spindle.api.listener.ContextObservers;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.CallSite;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.logging.JsonLogs;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/**
 * The one context that may be open in a JVM. If the program leaves it open, it is stopped when the
 * JVM exits.
 */
public final class ActiveContext {
  /** Held from {@link #startAlone} until {@link #opened}. */
  public static final Object LOCK = new Object();

  private static volatile @Nullable Open open;

  private record Open(SparkContext context, CallSite openedAt, Thread stopAtExit) {}

  private ActiveContext() {}

  public static Optional<SparkContext> get() {
    return Optional.ofNullable(open).map(Open::context);
  }

  public static SparkContext getOrCreate(SparkConf conf) {
    synchronized (LOCK) {
      return get().orElseGet(() -> new SparkContext(conf));
    }
  }

  /** Starts a driver unless a context is open. */
  public static Driver startAlone(Settings settings) {
    SparkErrors.refuseInTask("A SparkContext");
    Open other = open;
    if (other != null) {
      throw SparkErrors.fail(
          "Only one SparkContext can be open in a JVM, and the one made at "
              + other.openedAt.location()
              + " still is. Stop it first, or share it through SparkContext.getOrCreate.");
    }
    JsonLogs.applyIfWanted(settings);
    return Driver.start(settings, new ContextObservers(settings));
  }

  public static void opened(SparkContext context) {
    Thread stopAtExit = new Thread(context::stop, "spindle-stop-context");
    open = new Open(context, CallSite.capture(), stopAtExit);
    Runtime.getRuntime().addShutdownHook(stopAtExit);
  }

  public static void closed(SparkContext context) {
    Open current;
    synchronized (LOCK) {
      current = open;
      if (current == null || !current.context.equals(context)) {
        return;
      }
      open = null;
    }
    try {
      Runtime.getRuntime().removeShutdownHook(current.stopAtExit);
    } catch (IllegalStateException e) {
      // The JVM is exiting already.
    }
  }
}
