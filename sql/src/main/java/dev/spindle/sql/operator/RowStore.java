package dev.spindle.sql.operator;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.operator.stream.BatchSpill;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.window.RowReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a stream, by their position in it. It reads on as far as it is asked to, and keeps
 * rows until they are released, on disk if they do not fit.
 */
final class RowStore implements AutoCloseable {
  private static final int BLOCKS_KEPT_READ = 8;

  /** Spilling less would make a file for every batch. */
  private static final long LEAST_BYTES = 4 << 20;

  private static final class Block {
    final long first;
    final int size;
    final long bytes;
    @Nullable Batch rows;
    @Nullable BatchSpill spill;
    int partition;
    boolean endsSpill;

    Block(long first, Batch rows) {
      this.first = first;
      this.size = rows.size();
      this.bytes = rows.bytes();
      this.rows = rows;
    }
  }

  private final Cursor<Batch> input;
  private final RunningTask task;
  private final MemoryLease lease;
  private final TreeMap<Long, Block> blocks = new TreeMap<>();
  private final Deque<Block> unspilled = new ArrayDeque<>();
  private final Deque<Block> readBack = new ArrayDeque<>();
  private long unspilledBytes;
  private long end;

  RowStore(Cursor<Batch> input, RunningTask task) {
    this.input = input;
    this.task = task;
    this.lease = task.memory().lease("window");
  }

  /** Whether the stream reaches this row. */
  boolean has(long row) throws Exception {
    while (end <= row) {
      Batch batch = BatchCursor.read(input);
      if (batch == null) {
        return false;
      }
      add(new Block(end, Batch.of(batch.columns(), batch.size())));
    }
    return true;
  }

  /** No row before this one will be read again. */
  void releaseBefore(long row) throws IOException {
    while (!blocks.isEmpty() && blocks.firstKey() + blocks.firstEntry().getValue().size <= row) {
      Block block = blocks.pollFirstEntry().getValue();
      if (block.spill == null) {
        unspilledBytes -= unspilled.removeFirst().bytes;
      } else if (block.endsSpill) {
        block.spill.close();
      }
    }
  }

  /** Reads some columns of the rows that {@link #has} has reached. */
  RowReader reader(int[] columns) {
    return new RowReader() {
      private Batch batch = Batch.of(List.of(), 0);
      private long first;

      @Override
      public int seek(long row) throws Exception {
        if (row < first || row >= first + batch.size()) {
          Block block = requireNonNull(blocks.floorEntry(row)).getValue();
          first = block.first;
          batch = rowsOf(block).project(columns);
        }
        return (int) (row - first);
      }

      @Override
      public Batch batch() {
        return batch;
      }
    };
  }

  @Override
  public void close() throws IOException {
    releaseBefore(end);
    lease.close();
  }

  private void add(Block block) throws IOException {
    blocks.put(block.first, block);
    unspilled.add(block);
    unspilledBytes += block.bytes;
    end += block.size;
    if (unspilledBytes <= LEAST_BYTES) {
      lease.cover(unspilledBytes);
    } else if (!lease.tryCover(unspilledBytes)) {
      spill();
    }
  }

  private void spill() throws IOException {
    BatchSpill spill = new BatchSpill(unspilled.size(), task);
    unspilled.getLast().endsSpill = true;
    for (int partition = 0; !unspilled.isEmpty(); partition++) {
      Block block = unspilled.removeFirst();
      spill.add(partition, requireNonNull(block.rows));
      block.rows = null;
      block.spill = spill;
      block.partition = partition;
    }
    spill.finish();
    unspilledBytes = 0;
    lease.close();
  }

  private Batch rowsOf(Block block) throws Exception {
    task.checkNotAborted();
    if (block.rows == null) {
      if (readBack.size() == BLOCKS_KEPT_READ) {
        readBack.removeFirst().rows = null;
      }
      block.rows =
          requireNonNull(BatchCursor.read(requireNonNull(block.spill).read(block.partition)));
      readBack.add(block);
    }
    return block.rows;
  }
}
