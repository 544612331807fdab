package dev.spindle.sql.source.file;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.output.TaskFiles;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.Vector;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A task's part of one save. Its rows come sorted by their partition columns, so one file is open
 * at a time.
 */
final class TaskSave implements TaskFiles.Writer<Batch> {
  private final String saveId = UUID.randomUUID().toString();
  private final BatchWriter.Factory format;
  private final int[] stored;
  private final int[] inFolders;
  private final List<String> folderColumns;
  private final List<ValueFormatter> formatters;
  private final long maxRowsPerFile;

  TaskSave(
      BatchWriter.Factory format,
      int[] stored,
      int[] inFolders,
      List<Field> folderFields,
      ZoneId zone,
      int maxRowsPerFile) {
    this.format = format;
    this.stored = stored;
    this.inFolders = inFolders;
    folderColumns = Field.names(folderFields);
    formatters = folderFields.stream().map(field -> Formatters.of(field.type(), zone)).toList();
    this.maxRowsPerFile = maxRowsPerFile == 0 ? Long.MAX_VALUE : maxRowsPerFile;
  }

  @Override
  public long write(Cursor<Batch> batches, TaskFiles files) throws Exception {
    RunningTask task = requireNonNull(RunningTask.current());
    long rows = 0;
    try (Output output = new Output(files, task)) {
      if (inFolders.length == 0 && task.partition() == 0) {
        output.start(""); // Even without rows, so that the table has its columns.
      }
      for (Batch batch; (batch = BatchCursor.read(batches)) != null; rows += batch.size()) {
        List<Vector> keys = batch.project(inFolders).columns();
        for (int from = 0, to; from < batch.size(); from = to) {
          to = endOfRun(keys, from, batch.size());
          output.write(folderOf(keys, from), batch.project(stored).slice(from, to));
        }
      }
      output.finish();
    }
    return rows;
  }

  private static int endOfRun(List<Vector> keys, int from, int size) {
    int end = size;
    for (Vector key : keys) {
      int row = from + 1;
      while (row < end
          && key.isNull(row) == key.isNull(from)
          && (key.isNull(row) || key.compare(row, key, from) == 0)) {
        row++;
      }
      end = row;
    }
    return end;
  }

  private String folderOf(List<Vector> keys, int row) {
    StringBuilder folder = new StringBuilder();
    for (int level = 0; level < keys.size(); level++) {
      ByteOutput text = new ByteOutput(Long.BYTES);
      if (!keys.get(level).isNull(row)) {
        formatters.get(level).write(keys.get(level), row, text);
      }
      folder
          .append(
              FolderNames.of(
                  folderColumns.get(level), new String(text.toByteArray(), StandardCharsets.UTF_8)))
          .append('/');
    }
    return folder.toString();
  }

  private final class Output implements Closeable {
    private final TaskFiles files;
    private final RunningTask task;

    /** A folder may come twice, since null and the empty string share one. */
    private final Map<String, Integer> filesByFolder = new HashMap<>();

    private OutputStream stream = OutputStream.nullOutputStream();
    private @Nullable BatchWriter writer;
    private String folder = "";
    private long room;

    Output(TaskFiles files, RunningTask task) {
      this.files = files;
      this.task = task;
    }

    void write(String target, Batch batch) throws IOException {
      for (int from = 0, count; from < batch.size(); from += count) {
        if (room == 0 || !target.equals(folder)) {
          start(target);
        }
        count = (int) Math.min(room, batch.size() - from);
        requireNonNull(writer).write(batch.slice(from, from + count));
        room -= count;
      }
    }

    void start(String target) throws IOException {
      finish();
      int number = filesByFolder.merge(target, 1, Integer::sum) - 1;
      stream =
          files.create(
              String.format(
                  Locale.ROOT,
                  "%spart-%05d-%s-c%03d%s",
                  target,
                  task.partition(),
                  saveId,
                  number,
                  format.extension()));
      writer = format.open(stream, files.conf(), task);
      folder = target;
      room = maxRowsPerFile;
    }

    void finish() throws IOException {
      if (writer != null) {
        writer.finish();
        writer = null;
      }
      close();
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
