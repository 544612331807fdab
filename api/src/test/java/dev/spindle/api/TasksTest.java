package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.NotSerializableException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;

/** What functions can use and see, and how jobs are labelled, watched and cancelled. */
class TasksTest extends LocalContext {
  private static final List<String> EVENTS = new CopyOnWriteArrayList<>();
  private static final Semaphore STARTED = new Semaphore(0);

  private static final Semaphore ENDED = new Semaphore(0);

  private int offset = 1;

  @Test
  void aFunctionThatDragsItsEnclosingObjectAlongFailsAtTheCall() {
    Function<Integer, Integer> inner =
        new Function<>() {
          @Override
          public Integer call(Integer number) {
            return number + offset++;
          }
        };
    assertThatThrownBy(() -> numbers(1, 1).map(inner))
        .isInstanceOf(SparkException.class)
        .hasMessageStartingWith("Task not serializable")
        .hasMessageContainingAll(
            "map at TasksTest.java:", "this$0", "TasksTest is not Serializable")
        .hasCauseInstanceOf(NotSerializableException.class);
    assertThatThrownBy(() -> numbers(1, 1).foreach(inner::call))
        .isInstanceOf(SparkException.class)
        .hasMessageStartingWith("Task not serializable");
    assertThatThrownBy(() -> numbers(2, 2).keyBy(number -> number).sortByKey((a, b) -> b - a))
        .hasMessageStartingWith("Task not serializable");
  }

  @Test
  void aFunctionThatUsesTheContextIsToldNotTo() {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(numbers(1, 1).context());
    assertThatThrownBy(() -> numbers(1, 1).map(number -> context.appName()))
        .hasMessageContainingAll(
            "It is reached from a lambda in " + getClass().getName(),
            "A context cannot travel to a task");
  }

  @Test
  void aFailedJobHasTheUsersExceptionAsItsCause() {
    assertThatThrownBy(
            () ->
                numbers(1, 1)
                    .foreach(
                        number -> {
                          throw new IOException("disk on fire");
                        }))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("disk on fire")
        .hasCauseInstanceOf(IOException.class);
  }

  @Test
  void anRddMayBeCapturedButNotUsed() {
    JavaRDD<Integer> numbers = numbers(2, 1);
    assertThat(numbers.map(number -> Objects.isNull(numbers)).collect())
        .containsExactly(false, false);
    assertThatThrownBy(() -> numbers.map(number -> numbers.count()).collect())
        .hasMessageContaining("An RDD was used inside a task");
    assertThatThrownBy(() -> numbers.foreach(number -> sc.parallelize(List.of(1))))
        .hasMessageContaining("SparkContext was used inside a task");
  }

  @Test
  void aTaskKnowsItsPlaceAndItsJobsProperties() {
    sc.setLocalProperty("colour", "red");
    List<String> seen =
        numbers(2, 2)
            .map(
                number ->
                    TaskContext.getPartitionId()
                        + "/"
                        + TaskContext.get().numPartitions()
                        + " "
                        + TaskContext.get().getLocalProperty("colour")
                        + " "
                        + SparkEnv.get().conf().get("spark.app.name"))
            .collect();
    sc.setLocalProperty("colour", null);
    assertThat(seen).containsExactly("0/2 red test", "1/2 red test");
    assertThat(sc.getLocalProperty("colour")).isNull();
    assertThat(TaskContext.get()).isNull();
  }

  @Test
  void failureListenersRunBeforeCompletionListenersAndTheNewestFirst() {
    assertThatThrownBy(
            () ->
                numbers(1, 1)
                    .foreach(
                        number -> {
                          TaskContext.get()
                              .addTaskCompletionListener(
                                  task -> EVENTS.add("older, failed " + task.isFailed()))
                              .addTaskCompletionListener(
                                  task -> EVENTS.add("newer, completed " + task.isCompleted()))
                              .addTaskFailureListener(
                                  (task, error) -> EVENTS.add(error.getMessage()));
                          throw new IllegalStateException("broken");
                        }))
        .isInstanceOf(SparkException.class);
    assertThat(EVENTS).containsExactly("broken", "newer, completed true", "older, failed true");
  }

  @Test
  void accumulatorsGatherFromAllTasks() {
    DoubleAccumulator halves = sc.sc().doubleAccumulator("halves");
    CollectionAccumulator<Integer> all = sc.sc().collectionAccumulator();
    halves.add(10);
    numbers(4, 3)
        .foreach(
            number -> {
              halves.add(number / 2.0);
              all.add(number);
            });
    assertThat(List.of(halves.sum(), halves.avg())).containsExactly(13.0, 2.6);
    assertThat(halves.name().get()).isEqualTo("halves");
    assertThat(all.value()).containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @Test
  void anAccumulatorThatIsNotRegisteredIsRefused() {
    LongAccumulator unregistered = new LongAccumulator();
    assertThatThrownBy(() -> numbers(1, 1).foreach(number -> unregistered.add(1)))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("not registered");
  }

  @Test
  void aBroadcastOutlivesUnpersistButNotDestroy() {
    Broadcast<int[]> table = sc.broadcast(new int[] {5, 6});
    JavaRDD<Integer> lookedUp = numbers(2, 2).map(index -> table.value()[index]);
    assertThat(lookedUp.collect()).containsExactly(5, 6);
    table.unpersist(true);
    assertThat(lookedUp.collect()).containsExactly(5, 6);
    table.destroy();
    assertThatThrownBy(table::value)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("destroy");
    assertThatThrownBy(lookedUp::collect)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("destroy");
  }

  @Test
  void aPersistedRddIsComputedOnceUntilItIsUnpersisted() {
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaRDD<Integer> rdd =
        numbers(4, 2)
            .map(
                number -> {
                  computed.add(1);
                  return number;
                })
            .persist(StorageLevel.MEMORY_AND_DISK_2());
    assertThat(rdd.count() + rdd.count()).isEqualTo(8);
    assertThat(computed.value()).isEqualTo(4);
    assertThat(sc.getPersistentRDDs().get(rdd.id()).getStorageLevel())
        .isEqualTo(StorageLevel.fromString("MEMORY_AND_DISK_2"));
    assertThatThrownBy(rdd::cache).isInstanceOf(UnsupportedOperationException.class);
    assertThat(rdd.unpersist().getStorageLevel()).isEqualTo(StorageLevel.NONE());
    assertThat(sc.getPersistentRDDs()).doesNotContainKey(rdd.id());
    assertThat(rdd.count()).isEqualTo(4);
    assertThat(computed.value()).isEqualTo(8);
  }

  @Test
  void jobsAreCancelledByGroupByTagAndByTheirFuture() throws Exception {
    sc.setJobGroup("slow", "waits");
    JavaFutureAction<Void> grouped = startEndlessJob();
    sc.clearJobGroup();
    sc.addJobTag("first");
    sc.addJobTag("second");
    JavaFutureAction<Void> tagged = startEndlessJob();
    sc.removeJobTag("first");
    assertThat(sc.getJobTags()).containsExactly("second");
    sc.clearJobTags();

    sc.cancelJobGroup("slow", "enough");
    assertThatThrownBy(grouped::get)
        .cause()
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("enough");
    assertThat(sc.statusTracker().getActiveJobIds()).containsExactly(tagged.jobIds().get(0));
    sc.cancelJobsWithTag("second");
    assertThatThrownBy(tagged::get).hasMessageContaining("second");

    JavaFutureAction<Void> alone = startEndlessJob();
    assertThat(alone.cancel(true)).isTrue();
    assertThatThrownBy(alone::get).isInstanceOf(CancellationException.class);
    ENDED.acquire(3);
  }

  @Test
  void theStatusTrackerTellsOfPastJobs() {
    sc.setJobGroup("watched", "counts");
    sc.setCallSite("my count");
    assertThat(numbers(6, 3).count()).isEqualTo(6);
    sc.clearCallSite();
    sc.clearJobGroup();
    JavaSparkStatusTracker tracker = sc.statusTracker();
    SparkJobInfo job = tracker.getJobInfo(tracker.getJobIdsForGroup("watched")[0]);
    SparkStageInfo stage = tracker.getStageInfo(job.stageIds()[0]);
    assertThat(job.status()).isEqualTo(JobExecutionStatus.SUCCEEDED);
    assertThat(List.of(stage.name(), stage.numTasks(), stage.numCompletedTasks()))
        .containsExactly("my count", 3, 3);
    assertThat(tracker.getJobInfo(-1)).isNull();
    assertThat(tracker.getExecutorInfos()).hasSize(1);
  }

  private static JavaFutureAction<Void> startEndlessJob() throws InterruptedException {
    JavaFutureAction<Void> job =
        numbers(1, 1)
            .foreachAsync(
                number -> {
                  CountDownLatch interrupted = new CountDownLatch(1);
                  TaskContext.get()
                      .addTaskInterruptListener(
                          (task, reason) -> {
                            if (task.isInterrupted()) {
                              interrupted.countDown();
                            }
                          });
                  STARTED.release();
                  interrupted.await();
                  ENDED.release();
                });
    STARTED.acquire();
    return job;
  }
}
