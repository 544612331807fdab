package org.apache.spark.sql;

/** A query is wrong, and nothing has run. Checked, and mostly thrown undeclared. */
public class AnalysisException extends Exception {
  private static final long serialVersionUID = 1;

  public AnalysisException(String message) {
    super(message);
  }

  public String message() {
    return String.valueOf(getMessage());
  }

  public String getSimpleMessage() {
    return message();
  }
}
