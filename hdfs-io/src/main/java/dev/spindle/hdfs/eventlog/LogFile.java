package dev.spindle.hdfs.eventlog;

import java.io.IOException;

/** A log that is being written, under its unfinished name. */
interface LogFile {
  void write(byte[] bytes, int length) throws IOException;

  /** Lets readers see all that was written, even if this process then dies. */
  void flush() throws IOException;

  void close() throws IOException;

  /** Gives the closed file its final name. */
  void publish() throws IOException;
}
