package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.storage.BroadcastHandle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class DriverTest {
  private static final List<String> LOG = new CopyOnWriteArrayList<>();

  @TempDir Path folder;
  private TestDriver test;

  @BeforeEach
  void start() {
    LOG.clear();
    test = new TestDriver(folder, "local[2]");
  }

  @AfterEach
  void stop() {
    test.close();
  }

  @Test
  void stepsRunLazilyAndRecordByRecord() {
    RDD<Integer> endless =
        test.of(List.of(1, 2), 1)
            .filter(n -> LOG.add("filter " + n))
            .flatMap(n -> Stream.iterate(n, m -> m + 10).iterator(), false)
            .map(n -> LOG.add("map " + n) ? n : 0);

    assertThat(
            test.collect(endless.transform((partition, records, task) -> records.limit(2), false)))
        .containsExactly(1, 11);
    assertThat(LOG).containsExactly("filter 1", "map 1", "map 11");
  }

  @Test
  void lineageMayBeThousandsOfStepsDeep() {
    RDD<Integer> mapped = test.range(3, 1);
    for (int i = 0; i < 5_000; i++) {
      mapped = mapped.map(n -> n + 1);
    }
    assertThat(test.collect(mapped)).containsExactly(5_000, 5_001, 5_002);
  }

  @Test
  void narrowStepsKeepPartitionsInOrder() {
    RDD<Integer> none = test.driver.lineage().union(List.<RDD<Integer>>of());
    RDD<Integer> all =
        test.driver
            .lineage()
            .union(List.of(none, test.range(4, 2), none, none, test.range(3, 3), none));

    assertThat(test.collect(all)).containsExactly(0, 1, 2, 3, 0, 1, 2);
    assertThat(test.driver.runJob(all.coalesce(2), (records, task) -> records.count()))
        .containsExactly(4L, 3L);
    assertThat(test.collect(test.range(2, 2).cartesian(test.range(2, 1))))
        .map(Tuple2::toString)
        .containsExactly("(0,0)", "(0,1)", "(1,0)", "(1,1)");
  }

  @Test
  void eachTaskHasItsOwnCopyOfAFunction() {
    int[] calls = {0};
    assertThat(test.collect(test.range(6, 3).map(n -> ++calls[0])))
        .containsExactly(1, 2, 1, 2, 1, 2);
  }

  @Test
  void recordIsCollectedAsItWasWhenItsObjectIsReused() {
    int[] reused = {0};
    RDD<int[]> records =
        test.range(3, 1)
            .map(
                n -> {
                  reused[0] = n;
                  return reused;
                });
    assertThat(test.collect(records)).map(record -> record[0]).containsExactly(0, 1, 2);
  }

  @Test
  void taskFailureShowsTheUsersLineAndNoneOfTheEngines() {
    assertThatThrownBy(
            () -> test.collect(test.of(List.of("1", "x"), 1).map(text -> Integer.parseInt(text))))
        .isInstanceOf(JobFailedException.class)
        .hasCauseInstanceOf(NumberFormatException.class)
        .hasMessageContaining("For input string: \"x\"")
        .hasMessageContaining("(DriverTest.java:")
        .hasMessageNotContaining("TaskRunner");
  }

  @Test
  void exceptionThatCannotBeSerializedArrivesAsText() {

    assertThatThrownBy(() -> test.count(test.range(1, 1).map(DriverTest::throwUnserializable)))
        .hasMessageContaining("holds a thread")
        .hasNoCause();
  }

  @Test
  void everyListenerRunsNewestFirstEvenIfOneThrows() {
    assertThatThrownBy(
            () ->
                test.driver.runJob(
                    test.range(1, 1),
                    (records, task) -> {
                      task.listeners().closeAtEnd(() -> LOG.add("older"));
                      task.listeners()
                          .closeAtEnd(
                              () -> {
                                throw new IOException("cannot close");
                              });
                      task.listeners().onFailure(failure -> LOG.add(failure.getMessage()));
                      return 0;
                    }))
        .hasMessageContaining("cannot close");
    assertThat(LOG).containsExactly("cannot close", "older");
  }

  @Test
  void broadcastCannotBeUsedAfterItIsDestroyed() {
    BroadcastHandle<List<String>> names = test.driver.storage().broadcast(List.of("a", "b"));
    RDD<String> named = test.range(2, 2).map(n -> names.value().get(n));

    assertThat(test.collect(named)).containsExactly("a", "b");
    test.driver.storage().destroy(names);
    assertThatThrownBy(() -> test.collect(named)).hasMessageContaining("after destroy()");
  }

  @Test
  void addedFileReachesTasksAndKeepsItsName() throws IOException {
    test.driver.files().add("conf/a.txt", new ByteArrayInputStream(new byte[] {'x'}), false);

    assertThat(
            test.driver.runJob(
                test.range(1, 1),
                (records, task) ->
                    Files.readString(task.services().filesRoot().resolve("conf/a.txt"))))
        .containsExactly("x");
    assertThatThrownBy(
            () -> test.driver.files().add("conf/a.txt", InputStream.nullInputStream(), false))
        .hasMessageContaining("already added");
    assertThatThrownBy(
            () -> test.driver.files().add("../a.txt", InputStream.nullInputStream(), false))
        .hasMessageContaining("not a name");
  }

  @Test
  void stoppedContextSaysWhereItWasStopped() {
    RDD<Integer> numbers = test.range(1, 1);
    test.close();

    assertThatThrownBy(() -> test.collect(numbers))
        .hasMessageContaining("was stopped by close at TestDriver.java");
  }

  @Test
  void unknownMasterIsRefusedAndLeavesNoFolder(@TempDir Path other) {
    assertThatThrownBy(() -> new TestDriver(other, "local[0]"))
        .hasMessageContaining("'local[0]' is not a master");
    assertThat(other).isEmptyDirectory();
  }

  private static Object throwUnserializable(int unused) {
    throw new HoldsThread();
  }

  private static final class HoldsThread extends RuntimeException {
    private final Thread thread = Thread.currentThread();

    @Override
    public String getMessage() {
      return "holds a thread, " + thread.getName();
    }
  }
}
