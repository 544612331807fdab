package dev.spindle.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.Replica;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.storage.FakeCluster.Member;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.TaskAbortedException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BlockManagerTest {
  private static final StorageLevel BYTES = new StorageLevel(false, true, false, false, 1);
  private static final StorageLevel OFF_HEAP = new StorageLevel(true, true, true, false, 1);
  private static final StorageLevel TWICE = new StorageLevel(false, true, false, true, 2);
  private static final BlockId BLOCK = BlockId.ofPartition(1, 0);
  private static final BlockId OTHER = BlockId.ofPartition(2, 0);

  private FakeCluster cluster;
  private Member first;
  private int computed;

  @BeforeEach
  void start(@TempDir Path folder) {
    cluster = new FakeCluster(folder);
    first = cluster.join(1, "a");
  }

  static Stream<StorageLevel> levels() {
    return Stream.of(StorageLevel.MEMORY, BYTES, OFF_HEAP, StorageLevel.DISK);
  }

  /** Records of about a kibibyte each. */
  private static List<String> records(BlockId block, int kibibytes) {
    return IntStream.range(0, kibibytes).mapToObj(n -> block + "x".repeat(1000) + n).toList();
  }

  private Cursor<String> open(
      Member member, RunningTask task, BlockId block, StorageLevel level, int kibibytes)
      throws Exception {
    return member.blocks.getOrCompute(
        block,
        level,
        true,
        task,
        () -> {
          computed++;
          return Cursor.of(records(block, kibibytes).iterator());
        });
  }

  private static List<String> drain(Cursor<String> records) throws Exception {
    List<String> all = new ArrayList<>();
    records.drainTo(all);
    return all;
  }

  private void readWhole(Member member, BlockId block, StorageLevel level, int kibibytes)
      throws Exception {
    RunningTask task = member.startTask();
    assertThat(drain(open(member, task, block, level, kibibytes)))
        .isEqualTo(records(block, kibibytes));
    member.succeed(task);
  }

  @ParameterizedTest
  @MethodSource("levels")
  void taskKilledWhileCachingLeavesNothing(StorageLevel level) throws Exception {
    RunningTask task = first.startTask();
    Cursor<String> killedMidway =
        Cursor.of(records(BLOCK, 600).iterator())
            .map(
                record -> {
                  if (record.endsWith("x599")) {
                    throw task.abort(new TaskOutcome.Killed("cancelled"));
                  }
                  return record;
                });
    assertThatThrownBy(
            () -> first.blocks.getOrCompute(BLOCK, level, true, task, () -> killedMidway))
        .isInstanceOf(TaskAbortedException.class);
    first.end(task, false);

    assertThat(first.memory.storageUsed()).isZero();
    assertThat(first.files()).isEmpty();
    readWhole(first, BLOCK, level, 900);
    assertThat(first.files()).hasSize(level.useMemory() ? 0 : 1);
  }

  @Test
  void blockIsSafeFromEvictionUntilItsAbandonedReadersTaskEnds() throws Exception {
    readWhole(first, BLOCK, StorageLevel.MEMORY, 3000);
    RunningTask reader = first.startTask();
    open(first, reader, BLOCK, StorageLevel.MEMORY, 3000).next();

    readWhole(first, OTHER, StorageLevel.MEMORY, 3000);
    assertThat(cluster.master.locations(OTHER)).isEmpty();

    first.succeed(reader);
    readWhole(first, OTHER, StorageLevel.MEMORY, 3000);
    assertThat(cluster.master.locations(OTHER)).containsExactly(first.id);
    assertThat(cluster.master.locations(BLOCK)).isEmpty();
  }

  @Test
  void cancelledTaskThatEvictsLosesNoBlockThatBelongsOnDisk() throws Exception {
    readWhole(first, BLOCK, StorageLevel.MEMORY_AND_DISK, 1000);

    Thread.currentThread().interrupt();
    first.blocks.evict(FakeCluster.POOL_BYTES);
    assertThat(Thread.interrupted()).isTrue();

    readWhole(first, BLOCK, StorageLevel.MEMORY_AND_DISK, 1000);
    assertThat(computed).isOne();
  }

  /** Stands for a group on disk, which takes no heap until it is encoded. */
  private static final class TooLargeToEncode implements Serializable {
    private void writeObject(ObjectOutputStream unused) {
      throw new OutOfMemoryError("Java heap space");
    }
  }

  @Test
  void blockTooLargeToEncodeIsDroppedWithoutFailingTheTaskThatEvicts() throws Exception {
    RunningTask task = first.startTask();
    first
        .blocks
        .getOrCompute(
            BLOCK,
            StorageLevel.MEMORY_AND_DISK,
            true,
            task,
            () -> Cursor.of(List.of(new TooLargeToEncode()).iterator()))
        .count();
    first.succeed(task);

    first.blocks.evict(FakeCluster.POOL_BYTES);

    assertThat(cluster.master.locations(BLOCK)).isEmpty();
    assertThat(first.memory.storageUsed()).isZero();
    assertThat(first.files()).isEmpty();
  }

  @Test
  void readerFinishedByAnotherThreadLetsGoOnlyOnce() throws Exception {
    readWhole(first, BLOCK, BYTES, 1000);
    RunningTask patient = first.startTask();
    open(first, patient, BLOCK, BYTES, 1000);
    RunningTask task = first.startTask();
    Iterator<String> records = open(first, task, BLOCK, BYTES, 1000).asIterator();
    CompletableFuture.runAsync(() -> records.forEachRemaining(record -> {})).join();
    first.succeed(task);

    first.blocks.evict(FakeCluster.POOL_BYTES);
    assertThat(first.memory.storageUsed()).isPositive();
    first.succeed(patient);
    first.blocks.evict(FakeCluster.POOL_BYTES);
    assertThat(first.memory.storageUsed()).isZero();
  }

  @ParameterizedTest
  @MethodSource("levels")
  void removedBlockIsFreedByItsLastReader(StorageLevel level) throws Exception {
    readWhole(first, BLOCK, level, 900);
    RunningTask reader = first.startTask();
    Cursor<String> records = open(first, reader, BLOCK, level, 900);
    first.blocks.removeAll(BlockId.Kind.RDD, BLOCK.owner()).run();
    readWhole(first, OTHER, level, 900);
    first.blocks.removeAll(BlockId.Kind.RDD, OTHER.owner()).run();

    assertThat(drain(records)).isEqualTo(records(BLOCK, 900));
    assertThat(first.memory.storageUsed()).isZero();
    assertThat(first.files()).isEmpty();
  }

  @Test
  void offHeapBlocksTakeNoHeapAndMoveToDiskWhenTheirPoolIsFull() throws Exception {
    readWhole(first, BLOCK, OFF_HEAP, 700);
    assertThat(first.files()).isEmpty();
    readWhole(first, OTHER, OFF_HEAP, 700);
    assertThat(first.files()).hasSize(1);
    readWhole(first, BlockId.ofPartition(3, 0), OFF_HEAP, 2000);
    assertThat(first.files()).hasSize(3);

    readWhole(first, BLOCK, OFF_HEAP, 700);
    readWhole(first, OTHER, OFF_HEAP, 700);
    assertThat(computed).isEqualTo(3);
    assertThat(first.memory.storageUsed()).isZero();
  }

  @Test
  void deadStaleAndDamagedHoldersGiveWayToTheNextAndThenToLineage() throws Exception {
    cluster.master.add(BLOCK, new ExecutorId(9));
    cluster.master.add(BLOCK, cluster.join(2, "b").id);
    readWhole(first, BLOCK, StorageLevel.DISK, 10);
    Member reader = cluster.join(3, "c");

    readWhole(reader, BLOCK, StorageLevel.DISK, 10);
    assertThat(computed).isEqualTo(1);
    Files.write(first.files().get(0), new byte[50]);
    readWhole(reader, BLOCK, StorageLevel.DISK, 10);
    assertThat(computed).isEqualTo(2);
  }

  @Test
  void remoteReadThatBreaksMidwayRestartsItsTaskBlamelesslyAndOnlyOnce() throws Exception {
    readWhole(first, BLOCK, BYTES, 1000);
    cluster.wire = bytes -> Arrays.copyOf(bytes, bytes.length / 2);
    Member reader = cluster.join(2, "b");

    RunningTask broken = reader.startTask();
    Cursor<String> records = open(reader, broken, BLOCK, BYTES, 1000);
    assertThatThrownBy(records::count).isInstanceOf(TaskAbortedException.class);
    assertThat(broken.abortedAs()).isInstanceOf(TaskOutcome.Killed.class);
    reader.end(broken, false);

    RunningTask retry = reader.startTask(1);
    assertThat(drain(open(reader, retry, BLOCK, BYTES, 1000))).isEqualTo(records(BLOCK, 1000));
    reader.succeed(retry);
    assertThat(reader.files()).isEmpty();
  }

  @Test
  void retryStillReadsAHealthyRemoteCopy() throws Exception {
    readWhole(first, BLOCK, BYTES, 1000);
    Member reader = cluster.join(2, "b");

    assertThat(drain(open(reader, reader.startTask(1), BLOCK, BYTES, 1000)))
        .isEqualTo(records(BLOCK, 1000));
    assertThat(computed).isEqualTo(1);
  }

  @Test
  void replicaGoesToAnotherHostAndOutlivesTheOriginal() throws Exception {
    IntStream.rangeClosed(2, 8).forEach(number -> cluster.join(number, "a"));
    Member far = cluster.join(9, "b");
    readWhole(first, BLOCK, TWICE, 500);
    assertThat(cluster.master.locations(BLOCK)).containsExactly(first.id, far.id);

    cluster.members.remove(first.id);
    cluster.master.removeExecutor(first.id);
    readWhole(cluster.join(10, "c"), BLOCK, TWICE, 500);
    readWhole(far, BLOCK, TWICE, 500);
    assertThat(computed).isEqualTo(1);
  }

  @Test
  void failedTaskMakesNoReplica() throws Exception {
    Member second = cluster.join(2, "b");
    RunningTask task = first.startTask();
    open(first, task, BLOCK, TWICE, 10).count();

    assertThat(first.end(task, false).replicas()).isEmpty();
    assertThat(second.memory.storageUsed()).isZero();
  }

  @Test
  void replicaOfATaskThatTheDriverNeverHeardFromIsNotUsed() throws Exception {
    Member second = cluster.join(2, "b");
    RunningTask task = first.startTask();
    open(first, task, BLOCK, TWICE, 10).count();
    assertThat(first.end(task, true).replicas()).containsExactly(new Replica(BLOCK, second.id));
    cluster.members.remove(first.id);

    readWhole(second, BLOCK, TWICE, 10);
    assertThat(computed).isEqualTo(2);
    second.blocks.removeAll(BlockId.Kind.RDD, BLOCK.owner()).run();
    assertThat(second.memory.storageUsed()).isZero();
  }

  @Test
  void peerWithoutRoomIsPassedOver() throws Exception {
    cluster.join(2, "b").memory.forceStorage(FakeCluster.POOL_BYTES);
    Member near = cluster.join(3, "a");
    readWhole(first, BLOCK, TWICE, 10);

    assertThat(cluster.master.locations(BLOCK)).containsExactly(first.id, near.id);
  }
}
