package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scheduler on its own thread, over an executor on which every task succeeds at once. */
class SchedulerThreadTest {
  private final Scheduler scheduler =
      new Scheduler(new Settings(Map.of()), new BlockManagerMaster(), new EventBus());

  @AfterEach
  void close() {
    scheduler.close();
  }

  @Test
  void jobsFromManyThreadsAllEnd() {
    start();
    ShuffleDefinition shared = shuffle("shared", 10);

    List<JobHandle> jobs =
        IntStream.range(0, 200)
            .parallel()
            .mapToObj(i -> submit(new FakeStage("r", 3, shared, shuffle("own", 2))))
            .toList();

    assertThat(jobs).allSatisfy(job -> assertThat(job.outcome().join().results()).hasSize(3));
    assertThat(jobs).extracting(JobHandle::jobId).doesNotHaveDuplicates().contains(0, 199);
  }

  @Test
  void jobSubmittedBeforeTheStartRunsAfterIt() {
    JobHandle job = submit(new FakeStage("r", 2));

    start();

    assertThat(job.outcome().join().results()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closingEndsActiveAndLaterJobsAndAnswersAllQuestions(boolean started) {
    if (started) {
      scheduler.start(new InstantBackend());
    }
    JobHandle active = submit(new FakeStage("r", 1));

    scheduler.close();

    for (JobHandle job : List.of(active, submit(new FakeStage("r", 1)))) {
      assertThat(ManualCluster.failure(job).message()).contains("context was stopped");
    }
    assertThat(active.finishedResults()).isCompletedWithValue(Map.of());
    assertThat(scheduler.inbox().mayCommit(0)).isCompletedWithValue(false);
    assertThat(scheduler.removeBlocks(BlockId.Kind.RDD, 0)).isCompleted();
  }

  @Test
  void finishedJobsLineageCanBeCollected() {
    start();
    List<WeakReference<Object>> lineage = new ArrayList<>();
    JobHandle job = submitTracking(lineage);
    assertThat(job.outcome().join().failure()).isNull();

    while (!lineage.stream().allMatch(reference -> reference.refersTo(null))) {
      assertThat(Thread.interrupted()).as("timed out").isFalse();
      System.gc();
    }

    assertThat(job.finishedResults().join()).hasSize(2);
  }

  private JobHandle submitTracking(List<WeakReference<Object>> lineage) {
    ShuffleDefinition map = shuffle("map", 2);
    FakeStage result = new FakeStage("r", 2, map);
    Stream.of(map, map.mapStage(), result).forEach(part -> lineage.add(new WeakReference<>(part)));
    return submit(result);
  }

  private JobHandle submit(FakeStage stage) {
    return scheduler.submit(stage.request(Map.of()));
  }

  private void start() {
    scheduler.inbox().executorAdded(new ExecutorInfo(new ExecutorId(1), new NodeId("host", 1), 2));
    scheduler.start(new InstantBackend());
  }

  @Test
  void idleLoopWakesByItselfAtTheEarliestWish() throws InterruptedException {
    EventLoop loop = new EventLoop(System::nanoTime);
    long due = Duration.ofMillis(20).toNanos();
    loop.wakeBy(due);
    loop.wakeBy(EventLoop.FOREVER);

    assertThat(loop.awaitWork()).isTrue();

    assertThat(loop.now()).isGreaterThanOrEqualTo(due);
    assertThat(loop.takeWork()).hasSize(1);
  }

  private final class InstantBackend implements SchedulerBackend {
    @Override
    public void send(ExecutorId executor, List<ExecutorCommand> commands) {
      TaskOutcome success =
          new TaskOutcome.Succeeded(NOTHING, new MapStatus(0), NOTHING, List.of());
      for (ExecutorCommand command : commands) {
        if (command instanceof ExecutorCommand.LaunchTask task) {
          ExecutorReport ended =
              new ExecutorReport.TaskEnded(task.taskId(), success, new TaskMetrics());
          scheduler.inbox().received(executor, List.of(ended));
        }
      }
    }

    @Override
    public String applicationId() {
      return "instant";
    }

    @Override
    public int expectedSlots() {
      return 2;
    }

    @Override
    public void killExecutor(ExecutorId executor, String reason) {
      throw new AssertionError(reason);
    }

    @Override
    public void close() {}
  }
}
