package dev.spindle.executor.process;

import static dev.spindle.executor.process.LoopbackCluster.inBackground;
import static dev.spindle.executor.process.LoopbackCluster.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.Replica;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.executor.process.LoopbackCluster.FakeExecutor;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {
  private LoopbackCluster cluster;
  private FakeExecutor executor;

  @BeforeEach
  void start() throws Exception {
    cluster = new LoopbackCluster(Map.of("spark.app.name", "größe"));
    executor = cluster.join(1, 1);
  }

  @AfterEach
  void stop() {
    cluster.close();
  }

  @Test
  void settingsArriveAtRegistration() throws Exception {
    assertThat(executor.settings.join().asMap()).containsEntry("spark.app.name", "größe");
    assertThat(cluster.registrations.take()).isEqualTo(executor.id);
  }

  @Test
  void everyKindOfCommandArrivesUnchanged() throws Exception {
    List<ExecutorCommand> commands =
        List.of(
            new ExecutorCommand.AddStage(1, 2, randomBytes(10)),
            new ExecutorCommand.LaunchTask(1L << 40, 1, 2, 3, 4, randomBytes(5)),
            new ExecutorCommand.KillTask(5, true, "enough"),
            new ExecutorCommand.RecallTask(0),
            new ExecutorCommand.DropStage(6, 7),
            new ExecutorCommand.RemoveShuffle(0),
            new ExecutorCommand.RemoveBlocks(BlockId.Kind.BROADCAST, 8));
    assertThat(commands)
        .<Class<?>>extracting(Object::getClass)
        .containsOnly(ExecutorCommand.class.getPermittedSubclasses());

    cluster.server.send(executor.id, commands);

    for (ExecutorCommand command : commands) {
      assertThat(executor.commands.take())
          .usingRecursiveComparison()
          .withStrictTypeChecking()
          .isEqualTo(command);
    }
  }

  @Test
  void everyKindOfReportArrivesUnchanged() throws Exception {
    TaskMetrics metrics = new TaskMetrics();
    for (Metric metric : Metric.values()) {
      metrics.add(metric, metric.name().hashCode());
    }
    metrics.note(new TaskNote(TaskNote.Kind.SLOW_CLASS, "java.util.Locale", 5));
    List<BlockId> blocks =
        Arrays.stream(BlockId.Kind.values()).map(kind -> new BlockId(kind, 1, 2)).toList();
    List<TaskOutcome> outcomes =
        List.of(
            new TaskOutcome.Succeeded(
                randomBytes(3),
                null,
                randomBytes(4),
                blocks,
                List.of(new Replica(blocks.get(0), new ExecutorId(7)))),
            new TaskOutcome.Succeeded(new byte[0], new MapStatus(-9), new byte[0], List.of()),
            new TaskOutcome.Failed(true, "boom", randomBytes(6)),
            new TaskOutcome.FetchFailed(1, TaskOutcome.FetchFailed.NO_MAP, 3, true, "gone"),
            new TaskOutcome.Killed(""),
            new TaskOutcome.CommitDenied());
    assertThat(outcomes)
        .<Class<?>>extracting(Object::getClass)
        .containsOnly(TaskOutcome.class.getPermittedSubclasses());
    List<ExecutorReport> reports = new ArrayList<>();
    outcomes.forEach(
        outcome -> reports.add(new ExecutorReport.TaskEnded(reports.size(), outcome, metrics)));
    reports.add(new ExecutorReport.BlocksSeen(5, Map.of(blocks.get(0), -1L, blocks.get(1), 2L)));
    reports.add(new ExecutorReport.BlockDropped(blocks.get(0)));
    reports.add(new ExecutorReport.BlockAdded(blocks.get(1)));
    reports.add(new ExecutorReport.BlockSized(blocks.get(0), 1L << 40, 3));
    assertThat(reports)
        .<Class<?>>extracting(Object::getClass)
        .containsOnly(ExecutorReport.class.getPermittedSubclasses());

    reports.forEach(executor.link()::report);

    for (ExecutorReport report : reports) {
      assertThat(cluster.scheduler.reports.take()).usingRecursiveComparison().isEqualTo(report);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 262_144, 262_145, 524_288, 20_000_000})
  void payloadsOfAnySizeArriveWholeAndInOrder(int size) throws Exception {
    byte[] first = randomBytes(size);
    byte[] second = randomBytes(size + 1);

    cluster.server.send(
        executor.id,
        List.of(
            new ExecutorCommand.AddStage(0, 0, first),
            new ExecutorCommand.LaunchTask(1, 0, 0, 0, 0, second)));
    executor
        .link()
        .report(
            new ExecutorReport.TaskEnded(
                1, new TaskOutcome.Succeeded(first, null, second, List.of()), new TaskMetrics()));

    assertThat(Arrays.mismatch(((ExecutorCommand.AddStage) executor.commands.take()).code(), first))
        .isEqualTo(-1);
    assertThat(
            Arrays.mismatch(
                ((ExecutorCommand.LaunchTask) executor.commands.take()).input(), second))
        .isEqualTo(-1);
    TaskOutcome.Succeeded outcome =
        (TaskOutcome.Succeeded)
            ((ExecutorReport.TaskEnded) cluster.scheduler.reports.take()).outcome();
    assertThat(Arrays.mismatch(outcome.result(), first)).isEqualTo(-1);
    assertThat(Arrays.mismatch(outcome.accumulatorUpdates(), second)).isEqualTo(-1);
  }

  @Test
  void largeReportsFromManyThreadsDoNotMix() throws Exception {
    List<CompletableFuture<Integer>> senders = new ArrayList<>();
    for (int size = 600_000; size < 600_008; size++) {
      int taskId = size;
      TaskOutcome outcome =
          new TaskOutcome.Succeeded(randomBytes(size), null, new byte[0], List.of());
      senders.add(
          inBackground(
              () -> {
                executor
                    .link()
                    .report(new ExecutorReport.TaskEnded(taskId, outcome, new TaskMetrics()));
                return taskId;
              }));
    }
    for (CompletableFuture<Integer> sender : senders) {
      sender.join();
      ExecutorReport.TaskEnded ended = (ExecutorReport.TaskEnded) cluster.scheduler.reports.take();
      assertThat(((TaskOutcome.Succeeded) ended.outcome()).result())
          .isEqualTo(randomBytes((int) ended.taskId()));
    }
  }

  @Test
  void manySmallCommandsKeepTheirOrder() throws Exception {
    for (int task = 0; task < 20_000; task++) {
      cluster.server.send(executor.id, List.of(new ExecutorCommand.RecallTask(task)));
    }
    for (int task = 0; task < 20_000; task++) {
      assertThat(executor.commands.take()).isEqualTo(new ExecutorCommand.RecallTask(task));
    }
  }

  @Test
  void commitAnswersReachTheTasksThatAsked() throws Exception {
    CompletableFuture<Boolean> first = inBackground(() -> executor.link().mayCommit(0));
    FakeScheduler.CommitRequest firstRequest = cluster.scheduler.commitRequests.take();
    CompletableFuture<Boolean> second = inBackground(() -> executor.link().mayCommit(7));
    FakeScheduler.CommitRequest secondRequest = cluster.scheduler.commitRequests.take();

    secondRequest.answer().complete(false);
    firstRequest.answer().complete(true);

    assertThat(List.of(firstRequest.taskId(), secondRequest.taskId())).containsExactly(0L, 7L);
    assertThat(first.join()).isTrue();
    assertThat(second.join()).isFalse();
  }

  @Test
  void waitingForACommitPermitEndsWithTheDriver() throws Exception {
    CompletableFuture<Boolean> permit = inBackground(() -> executor.link().mayCommit(1));
    cluster.scheduler.commitRequests.take();

    cluster.server.close();

    assertThatThrownBy(permit::join)
        .hasCauseInstanceOf(IOException.class)
        .hasMessageContaining("The driver is gone");
  }

  @Test
  void waitingForACommitPermitCanBeInterrupted() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> executor.link().mayCommit(1))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
