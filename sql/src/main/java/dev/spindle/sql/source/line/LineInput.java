package dev.spindle.sql.source.line;

import dev.spindle.sql.type.AnalysisFailure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** All the lines of a table, as a format sees them on the driver. */
public interface LineInput {
  /** Returns the first thing that the reader finds at the start of a file. */
  <R> Optional<R> first(Lines.Reader<Optional<R>> reader) throws IOException;

  /** Runs a job that applies the reader to each part. */
  <R> List<R> each(Lines.Reader<R> reader);

  AnalysisFailure lacksSchema(String format);
}
