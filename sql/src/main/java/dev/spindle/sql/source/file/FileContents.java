package dev.spindle.sql.source.file;

import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.input.FilePart;
import dev.spindle.hdfs.input.SplitReader;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;

/** The columns that a table's files hold, and how to read them. Lives on the driver. */
public interface FileContents {
  /** Makes the reader of a part of a file, in a task. */
  interface Opener extends Serializable {
    SplitReader open(FilePart part, RunningTask task);
  }

  List<Field> fields();

  boolean canSplit(FileStatus file);

  Statistics statistics() throws IOException;

  /** As {@link Table#scan}. The readers return batches. */
  Opener scan(int[] columns, List<Expression> filters);
}
