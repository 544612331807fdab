package dev.spindle.sql.source.line;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.function.value.Utf8;
import java.io.IOException;
import java.io.Serializable;

/** The lines of one part of a file, or of one partition of strings. */
public interface Lines {
  /** Makes something of some lines, in a task or on the driver. */
  interface Reader<R> extends Serializable {
    R read(Lines lines) throws Exception;
  }

  /** Returns false after the last. */
  boolean next(Line line) throws IOException;

  /** How many lines {@link #next} has given. */
  long count();

  /** How many lines of the input come before this part, counting no further than {@code most}. */
  long linesBefore(long most) throws IOException;

  /** Whether no line of the input belongs to another part. */
  boolean isWhole();

  /** Whether the lines may be those of several files, each with its header. */
  boolean mayJoinFiles();

  /** Applies a reader to the input's lines from its first on. */
  <R> R fromStart(Reader<R> reader) throws Exception;

  /** The most bytes that one record may have. */
  int recordLimit();

  /** For messages, such as "line 3 of in.csv". The first of this part has the count 1. */
  String describe(long count) throws IOException;

  /** Makes one line of all that remain, with their line breaks. */
  default void readRest(Line line) throws IOException {
    ByteOutput all = new ByteOutput(0);
    while (next(line)) {
      if (line.length() > recordLimit() - all.size()) {
        throw new SpindleException(
            "At %s, the text passes %s, the most that is read as one record. Split the file, or raise %s and the executor's memory."
                .formatted(
                    describe(count()),
                    Sizes.format(recordLimit()),
                    InputOutputSettings.MAX_TEXT_SIZE.key()));
      }
      all.write(line.bytes(), line.start(), line.length());
      Utf8.write(line.ending(), all);
    }
    line.set(all.array(), 0, all.size(), "");
  }
}
