package dev.spindle.core.event.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.Story;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatusStoreTest {
  private final StatusStore store = new StatusStore();
  private final Story story = new Story(store).executor(1, 4);

  @Test
  void hugeStageHasExactTotalsABoundedSampleAndItsOutliers() {
    int tasks = 100_000;
    story.begin(0, tasks);
    for (int partition = 0; partition < tasks; partition++) {
      story.succeed(0, partition, partition == 77_777 ? 9999 : partition % 1000, 10);
    }
    story.end(0);

    StageDetail detail = store.stageDetail(0, 0).orElseThrow();
    assertThat(detail.sampled()).isTrue();
    assertThat(detail.tasks()).hasSizeBetween(TaskSample.LIMIT / 3, TaskSample.LIMIT + 15);
    assertThat(detail.tasks()).anyMatch(task -> task.partition() == 77_777);
    Distribution times = detail.distribution(Metric.RUN_NANOS);
    assertThat(times.min()).isZero();
    assertThat(times.median() / 1_000_000).isBetween(450L, 550L);
    assertThat(times.max() / 1_000_000).isEqualTo(9999);
    TaskTotals totals = detail.stage().tasks();
    assertThat(totals.get(Metric.INPUT_BYTES)).isEqualTo(10L * tasks);
    assertThat(totals.get(Metric.PEAK_MEMORY_BYTES)).isEqualTo(tasks - 1);
    assertThat(
            List.of(
                store.application().tasks(),
                store.job(0).orElseThrow().tasks(),
                store.executors().get(0).tasks(),
                detail.byExecutor().get(1)))
        .containsOnly(totals);
  }

  @Test
  void oldStagesGiveUpTheirTasksButNotTheirTotals() {
    int stages = 2 * Stages.TASK_BUDGET / 1000;
    for (int id = 0; id < stages; id++) {
      story.begin(id, 1000);
      for (int partition = 0; partition < 1000; partition++) {
        story.succeed(id, partition, partition, 1);
      }
      story.end(id);
    }

    StageDetail oldest = store.stageDetail(0, 0).orElseThrow();
    assertThat(oldest.tasks()).hasSizeLessThan(50);
    assertThat(oldest.stage().tasks().get(Metric.INPUT_BYTES)).isEqualTo(1000);
    assertThat(store.stageDetail(stages - 1, 0).orElseThrow().tasks()).hasSize(1000);
  }

  @Test
  void historyIsBoundedButKeepsWhatIsActive() {
    int last = 2 * StatusStore.HISTORY;
    story.begin(0, 1);
    for (int id = 1; id <= last; id++) {
      story.begin(id, 1).end(id);
    }

    assertThat(store.jobIdsForGroup(null))
        .hasSize(StatusStore.HISTORY + 1)
        .startsWith(last)
        .endsWith(0);
    assertThat(store.activeJobIds()).containsExactly(0);
    assertThat(store.activeStageIds()).containsExactly(0);
    assertThat(store.stages()).hasSize(StatusStore.HISTORY + 1);
    assertThat(store.application().jobs()).isEqualTo(last + 1);
  }

  @Test
  void taskThatOutlastsItsAttemptCountsThere() {
    Event.TaskInfo old = story.begin(3, 2).start(3, 0);
    story.post(new Event.StageEnded(12, 3, 0, Event.Ending.FAILED, "Fetch failed"));
    story.post(new Event.StageStarted(13, 3, 1, "sum", 1));
    story.post(new Event.TaskEnded(14, 11, old, Event.Ending.FAILED, new TaskMetrics(), "late"));

    assertThat(store.stages())
        .extracting(StageStatus::attempt, StageStatus::state, stage -> stage.tasks().failed())
        .containsExactly(tuple(0, State.FAILED, 1L), tuple(1, State.RUNNING, 0L));
    assertThat(store.job(3).orElseThrow().completedTasks()).isEqualTo(1);
  }

  @Test
  void failuresShareAGroupByExceptionAndLineAndAlwaysAddUp() {
    story.begin(0, 1);
    story.fail(0, "java.lang.NumberFormatException: a\n\tat App.parse(App.java:3)");
    story.fail(0, "java.lang.NumberFormatException: b\n\tat App.parse(App.java:3)");
    story.fail(0, "The executor was lost. Container 7 exited");
    story.fail(0, "The executor was lost. Container 81 exited");
    for (int line = 10; line < 10 + FailureGroups.LIMIT; line++) {
      story.fail(0, "java.lang.NumberFormatException: c\n\tat App.parse(App.java:" + line + ")");
    }

    assertThat(store.failures())
        .hasSize(FailureGroups.LIMIT + 1)
        .extracting(FailureGroup::message, FailureGroup::count)
        .startsWith(
            tuple("java.lang.NumberFormatException: a", 2L),
            tuple("The executor was lost. Container 7 exited", 2L),
            tuple("Failures with other causes", 2L));
  }

  @Test
  void failureNamesTheFrameThatThrewOrElseTheLineOfItsStage() {
    story.begin(0, 1);
    story.fail(0, "Wrapper\n\tat App.a(App.java:1)\nCaused by: Root\n\tat App.b(App.java:2)");
    story.fail(0, "Misfit\n\tat dev.spindle.sql.Casts.cast(Casts.java:3)");

    assertThat(store.failures())
        .extracting(FailureGroup::line)
        .containsExactly("App.b(App.java:2)", "count at App.java:9");
  }

  @Test
  void queryKeepsOnlyItsLatestJobs() {
    story.post(new Event.QueryStarted(1, 7, "", new Event.PlanNode(0, "Scan", "", List.of())));
    for (int id = 0; id < 500; id++) {
      story.post(new Event.JobStarted(1, id, "", Map.of(Event.QueryStarted.ID_PROPERTY, "7")));
    }

    assertThat(store.query(7).orElseThrow().jobIds()).hasSize(100).endsWith(499);
  }

  @Test
  void cacheFollowsMovesReplicasAndLostExecutors() {
    ExecutorId first = new ExecutorId(1);
    ExecutorId second = new ExecutorId(2);
    story.executor(2, 1).begin(0, 2, Story.rdd(5, 2, "MEMORY_AND_DISK_2"));
    story
        .post(new Event.BlockUpdated(first, 5, 0, 100, 0))
        .post(new Event.BlockUpdated(first, 5, 0, 0, 40));
    story
        .post(new Event.BlockUpdated(second, 5, 0, 60, 0))
        .post(new Event.BlockUpdated(second, 5, 1, 7, 0));
    assertThat(store.cachedRdds())
        .extracting(CachedRdd::cachedPartitions, CachedRdd::memoryBytes, CachedRdd::diskBytes)
        .containsExactly(tuple(2, 67L, 40L));

    story.post(new Event.ExecutorRemoved(2000, second, "preempted"));
    assertThat(store.cachedRdds())
        .extracting(CachedRdd::cachedPartitions, CachedRdd::memoryBytes, CachedRdd::diskBytes)
        .containsExactly(tuple(1, 0L, 40L));
    assertThat(store.executors()).extracting(ExecutorStatus::isAlive).containsExactly(true, false);

    story.post(new Event.RddUnpersisted(5));
    assertThat(store.cachedRdds()).isEmpty();
  }
}
