package org.apache.spark.sql;

/** What a save does if its path exists. */
public enum SaveMode {
  Append,
  Overwrite,
  ErrorIfExists,
  Ignore
}
