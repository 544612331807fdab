package dev.spindle.core.execution;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.common.Threads;
import dev.spindle.core.memory.ThrashWatch;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.management.ThreadMXBean;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the JVM knows of a task: its CPU time, the collector's pauses and the heap in use.
 * Thread-safe.
 *
 * <p>The management classes take as long to load as a small job takes to run, so they are loaded a
 * moment after the executor starts, and tasks that end before that report no CPU time or pauses.
 */
final class JvmReadings implements Runnable, AutoCloseable {
  private static final long DELAY_MILLIS = 500;
  private static final long POLL_MILLIS = 250;

  /** Reading a thread's CPU time is a system call, which an empty task would feel. */
  private static final long SHORT_TASK_NANOS = 1_000_000;

  private final long heapLimit = Runtime.getRuntime().maxMemory();
  private final Thread thread = Threads.daemons("jvm-readings").newThread(this);
  private volatile @Nullable Beans beans;
  private volatile long peakHeap;

  /** How much of each task thread's CPU time has been put down to its tasks. */
  @SuppressWarnings("ThreadLocalUsage") // They end with the executor's threads.
  private final ThreadLocal<long[]> cpuNanosReported =
      new ThreadLocal<>() {
        @Override
        protected long[] initialValue() {
          return new long[1];
        }
      };

  void start() {
    thread.start();
  }

  /** The collector's pauses so far. */
  long pausedMillis() {
    Beans loaded = beans;
    return loaded == null ? 0 : loaded.pausedMillis() - loaded.pausedAtLoad;
  }

  /** To be called on the task's thread, once its run time is known. */
  void addTo(TaskMetrics metrics, long pausedMillisAtStart) {
    metrics.add(Metric.HEAP_LIMIT_BYTES, heapLimit);
    Beans loaded = beans;
    if (loaded == null) {
      return;
    }
    metrics.add(Metric.PEAK_HEAP_BYTES, peakHeap);
    metrics.add(Metric.GC_MILLIS, pausedMillis() - pausedMillisAtStart);
    try {
      metrics.add(Metric.CPU_NANOS, cpuNanos(metrics.get(Metric.RUN_NANOS), loaded));
    } catch (OutOfMemoryError e) {
      // The task's end must be reported all the same.
    }
  }

  /** A short task is taken to have used the CPU throughout. */
  private long cpuNanos(long runNanos, Beans loaded) {
    long[] reported = cpuNanosReported.get();
    long before = reported[0];
    reported[0] =
        runNanos < SHORT_TASK_NANOS ? before + runNanos : loaded.threads.getCurrentThreadCpuTime();
    return Math.max(0, Math.min(runNanos, reported[0] - before));
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  @Override
  public void run() {
    try {
      Thread.sleep(DELAY_MILLIS);
      while (true) {
        poll();
        Thread.sleep(POLL_MILLIS);
      }
    } catch (InterruptedException closed) {
      // The executor has stopped.
    }
  }

  private void poll() {
    try {
      Beans loaded = beans == null ? new Beans() : beans;
      long known = peakHeap;
      peakHeap = Math.max(known, loaded.heapInUse());
      beans = loaded;
    } catch (OutOfMemoryError e) {
      peakHeap = heapLimit;
    }
  }

  private static final class Beans {
    final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final GarbageCollectorMXBean[] collectors = ThrashWatch.pausingCollectors();
    private final List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
    final long pausedAtLoad = pausedMillis();

    long pausedMillis() {
      long paused = 0;
      for (GarbageCollectorMXBean collector : collectors) {
        paused += collector.getCollectionTime();
      }
      return paused;
    }

    /** All but the space for new objects, which fills up however little is alive. */
    long heapInUse() {
      long used = 0;
      for (MemoryPoolMXBean pool : pools) {
        MemoryUsage usage = pool.getUsage();
        if (usage != null
            && pool.getType() == MemoryType.HEAP
            && !pool.getName().contains("Eden")) {
          used += usage.getUsed();
        }
      }
      return used;
    }
  }
}
