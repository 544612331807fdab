package dev.spindle.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskResultTest {
  private final AtomicLong sent = new AtomicLong();
  private final List<String> calls = new ArrayList<>();
  private RunningTask task;

  @BeforeEach
  void start(@TempDir Path folder) {
    FakeCluster cluster = new FakeCluster(folder);
    cluster.driverSink =
        () ->
            new BlockSink() {
              @Override
              public void write(byte[] bytes, int offset, int length) {
                sent.addAndGet(length);
              }

              @Override
              public void commit() {
                calls.add("commit");
              }

              @Override
              public void close() {
                calls.add("close");
              }
            };
    task = cluster.join(1, "a").startTask();
  }

  private TaskResult deliver(long quarterMebibytes, long maxTotalBytes) throws Exception {
    byte[] record = new byte[256 << 10];
    Cursor<byte[]> records =
        Cursor.of(Stream.generate(() -> record).iterator()).limit(quarterMebibytes);
    return TaskResult.deliver(
        records, new ResultRoute(0, "collect at App.java:7", 1 << 20, maxTotalBytes), task);
  }

  @Test
  void smallResultTravelsInTheReport() throws Exception {
    assertThat(deliver(3, 0).directPages()).isPresent();
    assertThat(calls).isEmpty();
  }

  @Test
  void resultOfMoreThanTwoGibibytesStreamsAhead() throws Exception {
    TaskResult result = deliver(8_400, 0);

    assertThat(result.report()).hasSizeLessThan(100);
    assertThat(result.recordCount()).isEqualTo(8_400);
    assertThat(result.bytes()).isGreaterThan(1L << 31).isEqualTo(sent.get());
    assertThat(calls).containsExactly("commit", "close");
  }

  @Test
  void endlessResultIsRefusedWhileItIsEncoded() {
    assertThatThrownBy(() -> deliver(Long.MAX_VALUE, 4 << 20))
        .hasMessageContainingAll("collect at App.java:7", "spark.driver.maxResultSize (4.0 MiB)");
    assertThat(calls).containsExactly("close");
  }
}
