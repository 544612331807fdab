package dev.spindle.sql.source.parquet;

import dev.spindle.sql.vector.Vector;

/** The values of a page, without its nulls. */
interface ValueStream {
  void skip(int count);

  Vector read(int count);
}
