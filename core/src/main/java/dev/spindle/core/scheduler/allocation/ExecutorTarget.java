package dev.spindle.core.scheduler.allocation;

import dev.spindle.core.cluster.Elasticity;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How many executors to want. The number falls at once with the load, and rises in doubling steps
 * while tasks wait, so that a short burst does not claim the cluster. Not thread-safe.
 */
public final class ExecutorTarget {
  /**
   * The work and the executors of one moment.
   *
   * @param unusable those of the {@code executors} that take no tasks
   * @param stuck whether some task may run on none of them
   */
  public record Load(
      long pendingTasks, long runningTasks, int executors, int unusable, boolean stuck) {}

  private final int least;
  private final int most;
  private final double executorsPerTask;
  private final Duration backlogTimeout;
  private final Duration sustainedTimeout;
  private int wanted;
  private long step = 1;
  private @Nullable Duration growAt;

  /** The initial executors are wanted until the first task, or else until this time. */
  private @Nullable Duration startEndsAt;

  public ExecutorTarget(Settings settings, Elasticity backend) {
    this.least = settings.get(AllocationSettings.MIN_EXECUTORS);
    this.most = settings.get(AllocationSettings.MAX_EXECUTORS);
    this.executorsPerTask = settings.get(AllocationSettings.RATIO) / backend.slotsPerExecutor();
    this.backlogTimeout = settings.get(AllocationSettings.BACKLOG_TIMEOUT);
    this.sustainedTimeout =
        settings.find(AllocationSettings.SUSTAINED_BACKLOG_TIMEOUT).orElse(backlogTimeout);
    this.startEndsAt = settings.get(AllocationSettings.IDLE_TIMEOUT);
    this.wanted = backend.initialExecutors();
  }

  public int wanted() {
    return wanted;
  }

  /**
   * Follows the load. Times count from the context's start.
   *
   * @return when the number will change if the load does not
   */
  public Optional<Duration> update(Duration now, Load load) {
    long tasks = load.pendingTasks() + load.runningTasks();
    if (tasks == 0 && startEndsAt != null && now.compareTo(startEndsAt) < 0) {
      return Optional.of(startEndsAt);
    }
    startEndsAt = null;
    int needed = needed(tasks, load);
    wanted = Math.min(needed, Math.max(wanted, load.executors()));
    if (wanted == needed || load.pendingTasks() == 0) {
      step = 1;
      growAt = null;
      return Optional.empty();
    }
    if (growAt == null) {
      growAt = wanted == 0 ? now : now.plus(backlogTimeout); // With none, waiting shows nothing.
    }
    if (now.compareTo(growAt) >= 0) {
      wanted = (int) Math.min(needed, wanted + step);
      step = Math.min(2 * step, needed);
      growAt = now.plus(sustainedTimeout);
    }
    return Optional.of(growAt);
  }

  private int needed(long tasks, Load load) {
    long needed =
        tasks == 0 ? 0 : Math.max(1, (long) Math.ceil(tasks * executorsPerTask)) + load.unusable();
    if (load.stuck()) {
      needed = Math.max(needed, load.executors() + 1L);
    }
    return (int) Math.min(most, Math.max(least, needed));
  }
}
