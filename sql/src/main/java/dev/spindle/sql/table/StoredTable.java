package dev.spindle.sql.table;

import java.util.List;

/** A table whose rows come from files. */
public interface StoredTable extends Table {
  /** The column that {@link #withFileNames} adds. */
  String FILE_NAME = "input_file_name()#";

  /** As URIs. */
  List<String> files();

  /** The same rows, with the URI of each one's file as a last column. */
  Table withFileNames();
}
