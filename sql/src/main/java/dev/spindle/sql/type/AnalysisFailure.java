package dev.spindle.sql.type;

import dev.spindle.core.common.SpindleException;

/** A query is wrong, and nothing has run. The API throws it as its {@code AnalysisException}. */
public class AnalysisFailure extends SpindleException {
  public AnalysisFailure(String message) {
    super(message);
  }
}
