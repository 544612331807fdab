package dev.spindle.sql.source.line;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A format with its options. Lives on the driver. */
public interface LineFormat {
  /** A table's columns, and how lines become some of them. */
  record Bound(List<Field> fields, Function<int[], Lines.Reader<Cursor<Batch>>> scan) {}

  /** Whether a file may be cut between any two lines. */
  boolean canSplit();

  /** {@code schema} is the user's, or null to find one. */
  Bound bind(LineInput input, @Nullable List<Field> schema) throws IOException;
}
