package dev.spindle.sql.engine;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.sql.optimizer.Optimizer;
import dev.spindle.sql.physical.Planner;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Runs plans on one context. Thread-safe. */
public final class Engine {
  private final Driver driver;
  private final Supplier<Settings> settings;

  /** A plan equals only itself. */
  private final Map<RelNode, CachedTable> cached;

  private final AtomicLong nextQueryId;

  /** The settings are read anew for each query. */
  public Engine(Driver driver, Supplier<Settings> settings) {
    this(driver, settings, new ConcurrentHashMap<>(), new AtomicLong());
  }

  private Engine(
      Driver driver,
      Supplier<Settings> settings,
      Map<RelNode, CachedTable> cached,
      AtomicLong nextQueryId) {
    this.driver = driver;
    this.settings = settings;
    this.cached = cached;
    this.nextQueryId = nextQueryId;
  }

  /** An engine for another session, which shares this one's cache. */
  public Engine withSettings(Supplier<Settings> others) {
    return new Engine(driver, others, cached, nextQueryId);
  }

  public Driver driver() {
    return driver;
  }

  /** Runs a plan's shuffles, and then an action on what remains, as one query. */
  public <T> T run(RelNode plan, Function<RDD<Batch>, T> action) {
    return query(() -> usingCache(plan)).run(nextQueryId.getAndIncrement(), action);
  }

  public List<Batch> collect(RelNode plan) {
    return run(plan, batches -> driver.collect(batches.map(BatchCodec::encode))).stream()
        .map(BatchCodec::decode)
        .toList();
  }

  /** Runs a plan's shuffles now, and the rest whenever the RDD is computed. */
  public RDD<Batch> batches(RelNode plan) {
    return run(plan, Function.identity());
  }

  /** With {@code extended}, the plan is also shown as it was written. */
  public String explain(RelNode plan, boolean extended) {
    String physical = "== Physical Plan ==\n" + query(() -> usingCache(plan)).explain();
    return extended
        ? "== Logical Plan ==\n"
            + Query.text(new Planner(Instant.now()).plan(plan), "")
            + "\n"
            + physical
        : physical;
  }

  /** From now on, each plan that holds this one reads its rows from the cache. */
  public void cache(RelNode plan, StorageLevel level) {
    cached.putIfAbsent(
        plan,
        new CachedTable(
            plan,
            level,
            () ->
                query(() -> Optimizer.withInputs(plan, this::usingCache))
                    .run(nextQueryId.getAndIncrement(), Function.identity())));
  }

  public Optional<StorageLevel> cacheLevel(RelNode plan) {
    return Optional.ofNullable(cached.get(plan)).map(CachedTable::level);
  }

  public void uncache(RelNode plan) {
    CachedTable table = cached.remove(plan);
    if (table != null) {
      table.drop(driver);
    }
  }

  public void clearCache() {
    cached.keySet().forEach(this::uncache);
  }

  private Query query(Supplier<RelNode> plan) {
    return new Query(plan, driver, settings.get());
  }

  private RelNode usingCache(RelNode plan) {
    CachedTable table = cached.get(plan);
    return table == null ? Optimizer.withInputs(plan, this::usingCache) : Plans.scan(table);
  }
}
