package dev.spindle.sql.source.parquet;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.input.FilePart;
import dev.spindle.hdfs.input.SplitReader;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row groups of a part of a file. A batch ends where a page of any flat column does, so
 * each of these columns is a run of one page, which is not even decompressed until it is asked for.
 */
final class ParquetReader implements SplitReader {
  /** About how much larger boxed values are than stored ones. */
  private static final int BOXED_ENTRY_BYTES = 24;

  private final FilePart part;
  private final Configuration conf;
  private final Scan scan;
  private final RunningTask task;
  private final List<@Nullable Assembler> assemblers = new ArrayList<>();
  private @Nullable ParquetFile file;
  private Iterator<BlockMetaData> groups = Collections.emptyIterator();
  private long rowsLeft;
  private int batchRows;

  /** What to read of each file. To skip damage, it must be found while the file is being read. */
  record Scan(
      List<Field> table,
      List<Field> columns,
      RowGroupFilter filter,
      OldCalendar calendar,
      boolean skipsDamage)
      implements Serializable {}

  ParquetReader(FilePart part, Configuration conf, Scan scan, RunningTask task) {
    this.part = part;
    this.conf = conf;
    this.scan = scan;
    this.task = task;
  }

  @Override
  public void open() throws IOException {
    file = new ParquetFile(new Path(part.path()), part.fileLength(), conf);
    ParquetMetadata footer = file.footer(part.start(), part.end());
    ColumnBinder binder = new ColumnBinder(part.path(), footer.getFileMetaData(), scan.calendar());
    for (Field column : scan.columns()) {
      assemblers.add(binder.bind(column));
    }
    groups = footer.getBlocks().stream().filter(group -> mayMatch(group, binder)).iterator();
  }

  @Override
  public Object read() throws IOException {
    task.checkNotAborted();
    while (rowsLeft == 0) {
      if (!groups.hasNext()) {
        return Cursor.END;
      }
      openGroup(groups.next());
    }
    try {
      Batch batch = nextBatch();
      return scan.skipsDamage() ? Batch.of(batch.columns(), batch.size()) : batch;
    } catch (Page.Damaged e) {
      throw new IOException(e.problem(), e);
    }
  }

  @Override
  public int recordsIn(@Nullable Object record) {
    return ((Batch) requireNonNull(record)).size();
  }

  @Override
  public long bytesRead() {
    return file == null ? 0 : file.bytesRead();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  private boolean mayMatch(BlockMetaData group, ColumnBinder binder) {
    Map<Integer, Bounds> known = new HashMap<>();
    return scan.filter()
        .mayMatch(
            column ->
                known.computeIfAbsent(
                    column, index -> bounds(scan.table().get(index), group, binder)));
  }

  private static Bounds bounds(Field field, BlockMetaData group, ColumnBinder binder) {
    if (!binder.has(field)) {
      return Bounds.ALL_NULL;
    }
    return binder.bindIfReadable(field) instanceof Leaf leaf ? leaf.bounds(group) : Bounds.UNKNOWN;
  }

  private void openGroup(BlockMetaData group) {
    rowsLeft = group.getRowCount();
    double nestedBytes = 1;
    for (Assembler assembler : assemblers) {
      for (Leaf leaf : assembler == null ? List.<Leaf>of() : assembler.leaves()) {
        leaf.open(requireNonNull(file), group);
        if (!(assembler instanceof Leaf)) {
          var chunk = leaf.chunkIn(group);
          nestedBytes +=
              (double) chunk.getTotalUncompressedSize() + chunk.getValueCount() * BOXED_ENTRY_BYTES;
        }
      }
    }
    batchRows =
        (int)
            Math.max(
                1,
                Math.min(
                    Batch.rowsFor(assemblers.size()),
                    (double) rowsLeft * Batch.BYTES / nestedBytes));
  }

  private Batch nextBatch() throws IOException {
    List<Field> columns = scan.columns();
    int rows = (int) Math.min(rowsLeft, batchRows);
    for (Assembler assembler : assemblers) {
      if (assembler instanceof Leaf flat) {
        rows = Math.min(rows, flat.available());
      }
    }
    List<Supplier<Vector>> vectors = new ArrayList<>(columns.size());
    for (int index = 0; index < columns.size(); index++) {
      vectors.add(take(assemblers.get(index), columns.get(index).type().layout(), rows));
    }
    rowsLeft -= rows;
    return Batch.lazy(columns.size(), rows, index -> vectors.get(index).get());
  }

  private static Supplier<Vector> take(@Nullable Assembler assembler, Layout layout, int rows)
      throws IOException {
    if (assembler == null) {
      return () -> Vector.constant(layout, null, rows);
    } else if (assembler instanceof Leaf flat) {
      return flat.take(rows);
    }
    VectorBuilder values = VectorBuilder.of(layout, rows);
    for (int row = 0; row < rows; row++) {
      values.add(assembler.read());
    }
    return values::build;
  }
}
