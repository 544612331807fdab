package dev.spindle.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Measures the real scheduler, on one thread, over executors whose tasks take no time. Its name
 * keeps it out of the usual test run.
 */
class ScaleSimulation {
  private static final int EXECUTORS = 2_000;
  private static final int SLOTS = 4;
  private static final int HOSTS = 500;

  @Test
  void millionTasks() {
    FakeStage stage = new FakeStage("read", 1_000_000);
    stage.storedOn =
        partition -> List.of(host(partition), host(partition / 7), host(partition / 49));
    long start = System.nanoTime();
    Duration cpuAtStart = cpuTime();

    new InstantCluster(0).run(stage);

    double seconds = (System.nanoTime() - start) / 1e9;
    double cpuSeconds = cpuTime().minus(cpuAtStart).toMillis() / 1e3;
    System.err.printf(
        "%d tasks: %.0f a second, %.0f a second of CPU time%n",
        stage.partitionCount(),
        stage.partitionCount() / seconds,
        stage.partitionCount() / cpuSeconds);
  }

  @Test
  void wideShuffle() {
    int width = 50_000;
    FakeStage stage = new FakeStage("reduce", width, FakeStage.shuffle("map", width));
    InstantCluster cluster = new InstantCluster(width);

    cluster.run(stage);

    System.err.printf(
        "%d x %d shuffle: at most %d MB live, of a %d MB heap%n",
        width, width, cluster.mostLiveBytes >> 20, Runtime.getRuntime().maxMemory() >> 20);
  }

  /** Of the whole process, and so with its collector and compiler. */
  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  private static String host(int number) {
    return "host" + number % HOSTS;
  }

  /** Ends tasks in the order of their launch, a few to each turn of the scheduler. */
  private static final class InstantCluster implements SchedulerBackend {
    private static final int REPORTS_PER_TURN = 16;
    private static final int TASKS_PER_HEAP_SAMPLE = 5_000;

    private record Running(ExecutorId executor, ExecutorCommand.LaunchTask task) {}

    private final Deque<Running> running = new ArrayDeque<>();
    private final Scheduler scheduler;
    private final int reducers;
    long mostLiveBytes;

    InstantCluster(int reducers) {
      EventBus events = new EventBus();
      events.addListener(new StatusStore());
      this.reducers = reducers;
      this.scheduler =
          new Scheduler(
              new Settings(Map.of()),
              new BlockManagerMaster(),
              events,
              InstantSource.system(),
              System::nanoTime,
              Runnable::run);
      scheduler.attach(this);
      for (int number = 1; number <= EXECUTORS; number++) {
        NodeId node = new NodeId(host(number), 1);
        scheduler
            .inbox()
            .executorAdded(
                new ExecutorInfo(new ExecutorId(number), node, SLOTS, rackOf(node.host())));
      }
    }

    void run(FakeStage stage) {
      JobHandle job = scheduler.submit(stage.request(Map.of()));
      while (!job.outcome().isDone()) {
        for (int i = 0; i < REPORTS_PER_TURN && !running.isEmpty(); i++) {
          succeed(running.remove());
        }
        scheduler.runTurn();
      }
      assertThat(job.outcome().join().results()).hasSize(stage.partitionCount());
    }

    private void succeed(Running ended) {
      boolean isMap = reducers > 0 && ended.task().stageId() == 0;
      MapStatus status = isMap ? new MapStatus(0) : null;
      TaskMetrics metrics = new TaskMetrics();
      metrics.add(Metric.RUN_NANOS, Duration.ofSeconds(2).toNanos());
      TaskOutcome success =
          new TaskOutcome.Succeeded(
              ManualCluster.NOTHING, status, ManualCluster.NOTHING, List.of());
      scheduler
          .inbox()
          .received(
              ended.executor(),
              List.of(new ExecutorReport.TaskEnded(ended.task().taskId(), success, metrics)));
      if (reducers > 0
          && ended.task().taskId() % TASKS_PER_HEAP_SAMPLE == TASKS_PER_HEAP_SAMPLE - 1) {
        System.gc();
        mostLiveBytes =
            Math.max(
                mostLiveBytes,
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
      }
    }

    @Override
    public void send(ExecutorId executor, List<ExecutorCommand> commands) {
      for (ExecutorCommand command : commands) {
        if (command instanceof ExecutorCommand.LaunchTask task) {
          running.add(new Running(executor, task));
        }
      }
    }

    @Override
    public Map<String, String> racksOf(Collection<String> hosts) {
      return hosts.stream().collect(Collectors.toMap(host -> host, host -> rackOf(host)));
    }

    private static String rackOf(String host) {
      return "rack" + Math.floorMod(host.hashCode(), 25);
    }

    @Override
    public String applicationId() {
      return "scale";
    }

    @Override
    public int expectedSlots() {
      return EXECUTORS * SLOTS;
    }

    @Override
    public void killExecutor(ExecutorId executor, String reason) {
      throw new AssertionError(reason);
    }

    @Override
    public void close() {}
  }
}
