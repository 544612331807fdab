package dev.spindle.hdfs.input;

import dev.spindle.core.pipeline.Cursor;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the records of one split. {@link SplitCursor} makes a cursor of it. */
public interface SplitReader extends Closeable {
  /** Called once, first. {@link #close} is called even if this fails. */
  void open() throws Exception;

  /** Returns the next record, or {@link Cursor#END}. */
  @Nullable Object read() throws Exception;

  /** How many of the input's records a result of {@link #read} stands for. */
  default int recordsIn(@Nullable Object record) {
    return 1;
  }

  /** Called before {@link #close}. */
  long bytesRead() throws IOException;
}
