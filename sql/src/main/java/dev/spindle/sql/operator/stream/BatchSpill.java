package dev.spindle.sql.operator.stream;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.shuffle.RecordSpill;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import dev.spindle.sql.vector.BatchCursor;
import java.io.IOException;
import java.util.List;

/** Batches on disk, by partition. All are written before any is read. */
public final class BatchSpill implements AutoCloseable {
  /** How many parts rows that do not fit are split into. */
  public static final int FAN_OUT = 16;

  private final RecordSpill<byte[]> file;
  private final int partitionCount;
  private final RunningTask task;

  public BatchSpill(int partitionCount, RunningTask task) throws IOException {
    this.file = new RecordSpill<>(partitionCount, task);
    this.partitionCount = partitionCount;
    this.task = task;
  }

  /** Writes all batches as partition 0. */
  public static BatchSpill of(Cursor<Batch> batches, RunningTask task) throws Exception {
    BatchSpill spill = new BatchSpill(1, task);
    for (Batch batch = BatchCursor.read(batches);
        batch != null;
        batch = BatchCursor.read(batches)) {
      spill.add(0, batch);
    }
    return spill.finish();
  }

  public void add(int partition, Batch batch) throws IOException {
    file.add(partition, BatchCodec.encode(batch));
  }

  /** Spreads rows by their keys. Rows that met under one seed part under another. */
  public BatchSpill addByHash(
      Cursor<Batch> batches, List<Type> types, List<Expression> keys, int seed) throws Exception {
    Splitter pieces =
        new Splitter(
            batches, types, partitionCount, Splitter.byHash(keys, seed, partitionCount), task);
    while (pieces.next() instanceof Splitter.Piece piece) {
      add(piece.bucket(), piece.rows());
    }
    return this;
  }

  public BatchSpill finish() throws IOException {
    file.finish();
    return this;
  }

  public Cursor<Batch> read(int partition) {
    return file.read(partition).map(BatchCodec::decode);
  }

  @Override
  public void close() throws IOException {
    file.delete();
  }
}
