package dev.spindle.sql.physical;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.sql.optimizer.Estimate;
import dev.spindle.sql.optimizer.Estimator;
import dev.spindle.sql.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** One run of a physical plan, and the sizes that it works with. For one thread. */
public final class Execution {
  /** Small enough for a bucket's hash table to stay near the processor. */
  private static final double BUCKET_BYTES = 8 << 20;

  private static final double LEAST_TASK_BYTES = 1 << 20;

  private final Step root;
  private final Driver driver;
  private final Settings settings;
  private final Estimator estimator;
  private final List<Step> steps;
  private final Tally rowCounts;
  private final Map<RelNode, RDD<Batch>> shared = new HashMap<>();

  public Execution(Step root, Driver driver, Settings settings, Estimator estimator) {
    this.root = root;
    this.driver = driver;
    this.settings = settings;
    this.estimator = estimator;
    this.steps = root.all();
    this.rowCounts = Tally.register(steps.size(), driver);
  }

  /** Runs the plan's shuffles, and returns what remains to be done after them. */
  public RDD<Batch> start() {
    return run(root, List.of());
  }

  /** The step's number within the plan. */
  public int id(Step step) {
    return steps.indexOf(step);
  }

  /** The rows that each step has given so far, by its number. */
  public Map<Integer, Long> rowCounts() {
    return IntStream.range(0, steps.size())
        .boxed()
        .collect(Collectors.toMap(id -> id, rowCounts::get));
  }

  RDD<Batch> run(Step step, List<JoinFilter> filters) {
    Tally counts = rowCounts;
    int id = id(step);
    return Step.map(
        isRepeated(step) ? JoinFilter.applyAll(filters, runOnce(step)) : step.run(this, filters),
        batch -> {
          counts.add(id, batch.size());
          return batch;
        });
  }

  /** The optimizer makes equal plans one object. */
  private boolean isRepeated(Step step) {
    return step instanceof AggregateStep
        && steps.stream().filter(other -> other.plan().equals(step.plan())).count() > 1;
  }

  /** All readers share one shuffle, and so see the same sums of doubles, to the last bit. */
  private RDD<Batch> runOnce(Step step) {
    RDD<Batch> rows = shared.get(step.plan());
    if (rows == null) {
      rows = step.run(this, List.of());
      shared.put(step.plan(), rows);
    }
    return rows;
  }

  Driver driver() {
    return driver;
  }

  Estimate estimate(Step step) {
    return estimator.of(step.plan());
  }

  /** How many buckets to shuffle about this much into. */
  int buckets(double bytes) {
    long cores = driver.defaultParallelism();
    long most =
        settings
            .find(SqlSettings.SHUFFLE_PARTITIONS)
            .map(Long::valueOf)
            .orElse(Math.max(200, 4 * cores));
    // Enough to keep the cores busy, even where the estimate is far too low.
    double least = Math.min(2.0 * cores, Math.max(16, 16 * bytes / LEAST_TASK_BYTES));
    return (int) Math.min(most, (long) Math.max(least, bytes / BUCKET_BYTES));
  }

  /** How many tasks should read this much. */
  int tasks(long bytes) {
    int cores = driver.defaultParallelism();
    double bySize =
        Math.ceil((double) bytes / settings.get(SqlSettings.PARTITION_BYTES) / cores) * cores;
    return (int) Math.max(1, bySize > cores ? bySize : Math.min(cores, bytes / LEAST_TASK_BYTES));
  }

  long broadcastBytes() {
    return settings
        .find(SqlSettings.BROADCAST_THRESHOLD)
        .orElse(
            Math.min(128 << 20, Math.min(executorHeap(), Runtime.getRuntime().maxMemory()) / 24));
  }

  /** What a partial aggregation may hold. */
  long partialBytes() {
    int slots =
        driver.isLocal() ? driver.defaultParallelism() : settings.get(ExecutorSettings.CORES);
    long pool = settings.find(CoreSettings.MEMORY_POOL).orElse(executorHeap() / 2);
    return Math.min(48 << 20, pool / slots / 8);
  }

  private long executorHeap() {
    return driver.isLocal()
        ? Runtime.getRuntime().maxMemory()
        : settings.get(ExecutorSettings.MEMORY);
  }
}
