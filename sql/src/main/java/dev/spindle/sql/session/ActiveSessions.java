package dev.spindle.sql.session;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.RunningTask;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's default session, and each thread's active one. One whose context has stopped is none.
 */
public final class ActiveSessions {
  private static final ThreadLocal<@Nullable SparkSession> ACTIVE = new InheritableThreadLocal<>();
  private static volatile @Nullable SparkSession byDefault;

  private ActiveSessions() {}

  public static Optional<SparkSession> active() {
    return usable(ACTIVE.get());
  }

  public static Optional<SparkSession> byDefault() {
    return usable(byDefault);
  }

  public static Optional<SparkSession> current() {
    return active().or(ActiveSessions::byDefault);
  }

  public static void setActive(@Nullable SparkSession session) {
    ACTIVE.set(session);
  }

  public static void setDefault(@Nullable SparkSession session) {
    byDefault = session;
  }

  /** A session that is reused takes on the options. */
  public static synchronized SparkSession open(
      Map<String, String> options, @Nullable SparkContext given, boolean reuse) {
    SparkErrors.refuseInTask("A SparkSession");
    SparkSession existing = current().orElse(null);
    if (existing != null && reuse) {
      options.forEach(existing.conf()::set);
      return existing;
    }
    SparkConf conf = new SparkConf();
    options.forEach(conf::set);
    // Before the context starts, which may take a while.
    var unused = new Configuration(new Settings(conf.getAllAsJavaMap()));
    SparkSession session =
        new SparkSession(
            new Session(given == null ? SparkContext.getOrCreate(conf) : given, options));
    if (byDefault().isEmpty()) {
      setDefault(session);
    }
    if (active().isEmpty()) {
      setActive(session);
    }
    return session;
  }

  private static Optional<SparkSession> usable(@Nullable SparkSession session) {
    return Optional.ofNullable(session)
        .filter(
            candidate -> RunningTask.current() == null && !candidate.sparkContext().isStopped());
  }
}
