package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.event.status.CachedRdd;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.eventlog.EventLogFile;
import dev.spindle.hdfs.eventlog.EventLogFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.Success$;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.JobFailed;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

class ListenersTest {
  private static final List<SparkListenerEvent> HEARD =
      Collections.synchronizedList(new ArrayList<>());

  @TempDir Path folder;

  public static class Recorder extends SparkFirehoseListener {
    public Recorder(SparkConf conf) {
      assertThat(conf.getAppId()).startsWith("local-");
    }

    @Override
    public void onEvent(SparkListenerEvent event) {
      HEARD.add(event);
    }
  }

  @BeforeEach
  void forget() {
    HEARD.clear();
  }

  @Test
  void extraListenerHearsTheWholeApplicationInOrder() {
    try (JavaSparkContext sc = openRecorded("local")) {
      sc.setJobGroup("nightly", "sums");
      sc.parallelize(Fixtures.upTo(100), 1)
          .mapToPair(n -> new Tuple2<>(n % 7, n))
          .reduceByKey(Integer::sum)
          .collect();
    }

    assertThat(HEARD)
        .extracting(event -> event.getClass().getSimpleName().replace("SparkListener", ""))
        .containsExactly(
            "ApplicationStart",
            "ExecutorAdded",
            "JobStart",
            "StageSubmitted",
            "TaskStart",
            "TaskEnd",
            "StageCompleted",
            "StageSubmitted",
            "TaskStart",
            "TaskEnd",
            "StageCompleted",
            "JobEnd",
            "ApplicationEnd");
    SparkListenerJobStart job = heard(SparkListenerJobStart.class).get(0);
    assertThat(CollectionConverters.asJava(job.stageIds())).containsExactly(0, 1);
    assertThat(job.properties()).containsEntry("spark.jobGroup.id", "nightly");
    assertThat(heard(SparkListenerTaskEnd.class))
        .extracting(
            SparkListenerTaskEnd::taskType,
            SparkListenerTaskEnd::reason,
            end -> end.taskInfo().executorId(),
            end -> end.taskMetrics().shuffleWriteMetrics().recordsWritten(),
            end -> end.taskMetrics().shuffleReadMetrics().recordsRead())
        .containsExactly(
            tuple("ShuffleMapTask", Success$.MODULE$, "driver", 7L, 0L),
            tuple("ResultTask", Success$.MODULE$, "driver", 0L, 7L));
    StageInfo last = heard(SparkListenerStageCompleted.class).get(1).stageInfo();
    assertThat(CollectionConverters.asJava(last.parentIds())).containsExactly(0);
    assertThat(last.rddInfos().head().callSite()).startsWith("reduceByKey at ListenersTest.java:");
    assertThat(last.taskMetrics().peakExecutionMemory()).isPositive();
    assertThat(heard(SparkListenerJobEnd.class).get(0).jobResult())
        .isEqualTo(JobSucceeded$.MODULE$);
  }

  @Test
  void failureReachesTheTaskTheStageAndTheJob() {
    try (JavaSparkContext sc = openRecorded("local")) {
      assertThatThrownBy(() -> sc.parallelize(List.of("x"), 1).map(Integer::valueOf).count())
          .isInstanceOf(SparkException.class);
    }

    ExceptionFailure reason = (ExceptionFailure) heard(SparkListenerTaskEnd.class).get(0).reason();
    assertThat(reason.className()).isEqualTo("java.lang.NumberFormatException");
    assertThat(heard(SparkListenerStageCompleted.class).get(0).stageInfo().failureReason().get())
        .contains("For input string");
    assertThat(heard(SparkListenerJobEnd.class).get(0).jobResult()).isInstanceOf(JobFailed.class);
  }

  @Test
  void blockedListenerHoldsUpNoJobAndARemovedOneHearsNoMore() {
    CompletableFuture<Void> released = new CompletableFuture<>();
    AtomicLong records = new AtomicLong();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onStageCompleted(SparkListenerStageCompleted event) {
            released.join();
            records.addAndGet(event.stageInfo().taskMetrics().inputMetrics().recordsRead());
          }
        };
    try (JavaSparkContext sc = Fixtures.open("local[2]")) {
      JavaRDD<Integer> numbers = sc.parallelize(Fixtures.upTo(10), 5);
      sc.sc().addSparkListener(listener);
      for (int job = 0; job < 3; job++) {
        numbers.foreach(n -> TaskContext.get().taskMetrics().inputMetrics().incRecordsRead(1));
        if (job == 1) {
          sc.sc().removeSparkListener(listener);
        }
      }
      released.complete(null);
    }

    assertThat(records).hasValue(20);
  }

  @Test
  void replayedLogShowsWhatTheLiveStoreShowed() throws IOException {
    StatusStore live;
    try (JavaSparkContext sc =
        Fixtures.open(
            "local[2,2]",
            "spark.eventLog.enabled",
            "true",
            "spark.eventLog.dir",
            folder.toString(),
            "db.password",
            "hunter2")) {
      live = sc.sc().driver().status();
      sc.setLocalProperty("api.token", "hunter2");
      JavaRDD<Integer> cached = sc.parallelize(Fixtures.upTo(1000), 4).setName("numbers").cache();
      cached
          .mapToPair(n -> new Tuple2<>(n % 3, 1 / (n == 0 ? TaskContext.get().attemptNumber() : 1)))
          .groupByKey()
          .count();
      assertThat(live.cachedRdds())
          .extracting(rdd -> rdd.rdd().name(), CachedRdd::cachedPartitions)
          .containsExactly(tuple("numbers", 4));
      assertThat(cached.count()).isEqualTo(1000);
    }

    EventLogFolder logs = new EventLogFolder(folder.toString(), new Settings(Map.of()));
    EventLogFile log = logs.list().get(0);
    StatusStore replayed = logs.replay(log);
    assertThat(log.finished()).isTrue();
    assertThat(replayed.application()).isEqualTo(live.application());
    assertThat(replayed.jobs()).isEqualTo(live.jobs());
    assertThat(replayed.stageDetail(0, 0)).isEqualTo(live.stageDetail(0, 0));
    assertThat(replayed.stageDetail(1, 0)).isEqualTo(live.stageDetail(1, 0));
    assertThat(replayed.executors()).isEqualTo(live.executors());
    assertThat(replayed.cachedRdds()).isEqualTo(live.cachedRdds());
    assertThat(replayed.failures()).hasSize(1).isEqualTo(live.failures());
    assertThat(Files.readString(Path.of(URI.create(log.path()))))
        .contains("api.token", "db.password")
        .doesNotContain("hunter2");
  }

  @Test
  void wrongFolderOrListenerStopsTheContextFromStarting() {
    assertThatThrownBy(
            () ->
                Fixtures.open(
                    "local",
                    "spark.eventLog.enabled",
                    "true",
                    "spark.eventLog.dir",
                    folder + "/none"))
        .isInstanceOf(SpindleException.class)
        .hasMessageContainingAll("none, does not exist", "spark.eventLog.dir");
    assertThatThrownBy(() -> Fixtures.open("local", "spark.extraListeners", "java.lang.String"))
        .isInstanceOf(SparkException.class)
        .hasMessage(
            "spark.extraListeners names java.lang.String, which does not extend SparkListener.");
    Fixtures.open("local").close();
  }

  private static JavaSparkContext openRecorded(String master) {
    return Fixtures.open(master, "spark.extraListeners", Recorder.class.getName());
  }

  private static <T> List<T> heard(Class<T> type) {
    return HEARD.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
