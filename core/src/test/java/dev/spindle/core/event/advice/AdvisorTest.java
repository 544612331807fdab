package dev.spindle.core.event.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.Story;
import dev.spindle.core.event.status.StatusStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edges of the rules, on made-up timings. */
class AdvisorTest {
  private final StatusStore store = new StatusStore();
  private final Story story = new Story(store).executor(1, 4);

  @Test
  void coldFirstTaskIsNoStragglerButALaterOneIs() {
    stage(0, 3500, 100, 100, 100);
    assertThat(Advisor.advise(store)).isEmpty();

    stage(1, 3500, 100, 100, 100);
    assertThat(Advisor.advise(store))
        .extracting(Advice::kind, Advice::setting)
        .containsExactly(tuple(Advice.Kind.STRAGGLERS, "spark.speculation"));
  }

  @Test
  void taskThatHangsIsAStragglerOnceMostOthersHaveEnded() {
    story.begin(0, 5, Story.rdd(0, 5, null)).start(0, 4);
    story.succeed(0, 0, 100, 0);
    story.succeed(0, 1, 100, 0);
    story.start(0, 3);
    assertThat(Advisor.advise(store, story.now + 60_000)).isEmpty();

    story.succeed(0, 2, 100, 0);
    assertThat(Advisor.advise(store, story.now + 1000)).isEmpty();
    assertThat(Advisor.advise(store, story.now + 9000))
        .singleElement()
        .satisfies(
            advice ->
                assertThat(advice.finding())
                    .matches("Partition [34] has run for 9.0 s on executor 1 .*"));
  }

  @Test
  void problemInASmallPartOfTheWorkIsNotMentioned() {
    stage(0, 100_000, 100_000, 100_000, 100_000);
    stage(1, 5000, 100, 100, 100);

    assertThat(Advisor.advise(store)).isEmpty();
  }

  @Test
  void smallLossesInALoopAddUpToOnePieceOfAdvice() {
    for (int id = 0; id < 20; id++) {
      stage(id, 400);
    }

    assertThat(Advisor.advise(store))
        .singleElement()
        .satisfies(
            advice ->
                assertThat(advice.finding())
                    .endsWith(
                        "3 of the 4 cores stood idle. The same happened in 19 other stages."));
  }

  @Test
  void narrowStagesThatFillTheSlotsTogetherAreFine() {
    for (int id = 0; id < 4; id++) {
      story.begin(id, 1, Story.rdd(id, 1, null)).succeed(id, 0, 5000, 0);
    }
    story.now += 5000;
    story.end(0).end(1).end(2).end(3);

    assertThat(Advisor.advise(store)).isEmpty();
  }

  @Test
  void fileThatCannotBeSplitIsSkew() {
    story.begin(0, 4, Story.rdd(0, 4, null)).succeed(0, 0, 9000, 900 << 20);
    for (int partition = 1; partition < 4; partition++) {
      story.succeed(0, partition, 100, 10 << 20);
    }
    story.now += 9000;
    story.end(0);

    assertThat(Advisor.advise(store))
        .singleElement()
        .satisfies(
            advice ->
                assertThat(advice.finding())
                    .startsWith("Partition 0 read 900.0 MiB and took 9.0 s."));
  }

  @Test
  void queryIsAdvisedWithoutTheRddsAndKeysThatOnlyItsPlanKnows() {
    Event.RddInfo reader =
        new Event.RddInfo(1, "show", "App.java:9", null, 4, null, List.of(), List.of(0), true);
    Event.RddInfo other =
        new Event.RddInfo(2, "show", "App.java:10", null, 4, null, List.of(1), List.of(), true);
    for (int id = 0; id < 2; id++) {
      story.begin(id, 4, reader, other);
      for (int partition = 0; partition < 4; partition++) {
        long size = partition == 0 ? 90 : 1;
        TaskMetrics metrics = new TaskMetrics();
        metrics.add(Metric.RUN_NANOS, size * 100_000_000);
        metrics.add(Metric.SHUFFLE_LOCAL_BYTES, size << 20);
        metrics.add(Metric.SPILLED_BYTES, size << 20);
        metrics.note(new TaskNote(TaskNote.Kind.HOT_KEY, "bucket", 100));
        story.post(
            new Event.TaskEnded(
                story.now + 100 * size,
                story.now,
                story.start(id, partition),
                Event.Ending.SUCCEEDED,
                metrics,
                null));
      }
      story.now += 9000;
      story.end(id);
    }

    List<Advice> all = Advisor.advise(store);
    assertThat(all).extracting(Advice::kind).containsExactly(Advice.Kind.SKEW, Advice.Kind.SPILL);
    assertThat(all.get(0).remedy()).startsWith("In the query that ends in show at App.java:9");
    assertThat(all.get(1).remedy()).contains("far larger than the others");
    assertThat(all.toString()).doesNotContain("bucket", "record", "ByKey", "Give show");
  }

  @ParameterizedTest(name = "{0} MiB of {1}, paused for {2}%: {3}")
  @CsvSource({
    "300,4096,37,",
    "1500,4096,37,GC_PRESSURE",
    "20,4096,60,GC_PRESSURE",
    "20,4096,0,UNUSED_MEMORY",
    "900,8192,0,UNUSED_MEMORY",
    "10,1024,0,"
  })
  void memoryAdviceNeverPointsBothWays(
      long usedMib, long heapMib, long pausedPercent, Advice.Kind expected) {
    TaskMetrics metrics = new TaskMetrics();
    metrics.add(Metric.RUN_NANOS, 10_000_000_000L);
    metrics.add(Metric.CPU_NANOS, 1);
    metrics.add(Metric.GC_MILLIS, 100 * pausedPercent);
    metrics.add(Metric.PEAK_HEAP_BYTES, usedMib << 20);
    metrics.add(Metric.HEAP_LIMIT_BYTES, heapMib << 20);
    story.post(
        new Event.ApplicationStarted(
            1,
            "id",
            "",
            "",
            "",
            Map.of("spark.executor.memory", heapMib + "m"),
            Map.of(),
            Map.of()));
    Event.TaskInfo task = story.begin(0, 1).start(0, 0);
    story.now += 10_000;
    story.post(new Event.TaskEnded(story.now, 1000, task, Event.Ending.SUCCEEDED, metrics, null));
    story.end(0).post(new Event.ApplicationEnded(story.now));

    assertThat(Advisor.advise(store))
        .extracting(Advice::kind)
        .isEqualTo(Stream.ofNullable(expected).toList());
  }

  /** Runs the tasks side by side. */
  private void stage(int id, long... taskMillis) {
    story.begin(
        id,
        taskMillis.length,
        new Event.RddInfo(
            id, "map", "App.java:1", null, taskMillis.length, null, List.of(), List.of(), false));
    for (int partition = 0; partition < taskMillis.length; partition++) {
      story.succeed(id, partition, taskMillis[partition], 0);
    }
    story.now += Arrays.stream(taskMillis).max().orElseThrow();
    story.end(id);
  }
}
