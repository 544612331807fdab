package dev.spindle.hdfs.text;

import java.io.InputStream;

/** A file's bytes, decompressed, from the start of a split on to the end of the file. */
public interface SplitBytes {
  InputStream stream();

  /** Whether the split is the file's first. */
  boolean startsFile();

  /**
   * How many of the stream's bytes belong to the split, or {@link Long#MAX_VALUE} until the stream
   * has passed them.
   */
  long length();

  /** The file, for messages. */
  String name();

  /** What to add to a position in the stream to give the offset that messages name. */
  long offset();
}
