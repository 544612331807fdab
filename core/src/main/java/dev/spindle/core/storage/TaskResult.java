package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a result task reports: a description of its records, and the records too if they are few.
 *
 * <pre>
 * | 8 bytes: records | 8 bytes: length of the pages | 8 bytes: task id | pages, unless sent ahead |
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // An opaque payload, never compared.
public record TaskResult(byte[] report) {
  private static final int HEADER_BYTES = 3 * Long.BYTES;

  /** Encodes the records. Once they outgrow the report, they stream to the driver as they come. */
  public static TaskResult deliver(Cursor<?> records, ResultRoute route, RunningTask task)
      throws Exception {
    try (Delivery delivery = new Delivery(route, task)) {
      return delivery.finish(StoredRecords.write(records, delivery, task.codecs()));
    }
  }

  public long recordCount() {
    return Words.getLong(report, 0);
  }

  public long bytes() {
    return Words.getLong(report, Long.BYTES);
  }

  public long taskId() {
    return Words.getLong(report, 2 * Long.BYTES);
  }

  /** The pages, or empty if they were sent ahead. */
  public Optional<InputStream> directPages() {
    return report.length == HEADER_BYTES
        ? Optional.empty()
        : Optional.of(new ByteArrayInputStream(report, HEADER_BYTES, report.length - HEADER_BYTES));
  }

  private static final class Delivery extends OutputStream {
    private final ResultRoute route;
    private final RunningTask task;
    private final ByteOutput report = new ByteOutput(128);
    private @Nullable BlockSink driver;
    private long length;

    Delivery(ResultRoute route, RunningTask task) {
      this.route = route;
      this.task = task;
      report.claim(HEADER_BYTES);
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
      length += count;
      route.checkSize(length);
      if (length <= route.maxDirectBytes()) {
        report.write(bytes, offset, count);
        return;
      }
      task.checkNotAborted();
      if (driver == null) {
        BlockId block = new BlockId(BlockId.Kind.RESULT, route.id(), task.partition());
        driver = task.services().link().sendBlock(block, task.taskId(), ExecutorId.DRIVER);
        driver.write(report.array(), HEADER_BYTES, report.size() - HEADER_BYTES);
        report.truncate(HEADER_BYTES);
      }
      driver.write(bytes, offset, count);
    }

    TaskResult finish(long recordCount) throws IOException {
      if (driver != null) {
        driver.commit();
      }
      Words.putLong(report.array(), 0, recordCount);
      Words.putLong(report.array(), Long.BYTES, length);
      Words.putLong(report.array(), 2 * Long.BYTES, task.taskId());
      return new TaskResult(report.toByteArray());
    }

    @Override
    public void close() throws IOException {
      if (driver != null) {
        driver.close();
      }
    }
  }
}
