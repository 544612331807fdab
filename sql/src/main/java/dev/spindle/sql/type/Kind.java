package dev.spindle.sql.type;

/** A type without its parameters. */
public enum Kind {
  NULL("void", Layout.LONG),
  BOOLEAN("boolean", Layout.LONG),
  BYTE("tinyint", Layout.LONG),
  SHORT("smallint", Layout.LONG),
  INT("int", Layout.LONG),
  LONG("bigint", Layout.LONG),
  FLOAT("float", Layout.DOUBLE),
  DOUBLE("double", Layout.DOUBLE),
  DECIMAL("decimal", Layout.LONG),
  STRING("string", Layout.BYTES),
  BINARY("binary", Layout.BYTES),
  DATE("date", Layout.LONG),
  TIMESTAMP("timestamp", Layout.LONG),
  TIMESTAMP_NTZ("timestamp_ntz", Layout.LONG),
  YEAR_MONTH_INTERVAL("interval year to month", Layout.LONG),
  DAY_TIME_INTERVAL("interval day to second", Layout.LONG),
  ARRAY("array", Layout.NESTED),
  MAP("map", Layout.NESTED),
  STRUCT("struct", Layout.NESTED);

  private final String sqlName;
  private final Layout layout;

  Kind(String sqlName, Layout layout) {
    this.sqlName = sqlName;
    this.layout = layout;
  }

  public String sqlName() {
    return sqlName;
  }

  Layout layout() {
    return layout;
  }
}
