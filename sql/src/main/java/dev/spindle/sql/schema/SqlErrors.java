package dev.spindle.sql.schema;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.common.Unchecked;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.concurrent.Callable;
import org.apache.spark.sql.AnalysisException;

/** Turns failures into the exceptions that DataFrame programs catch. */
public final class SqlErrors {
  private SqlErrors() {}

  /** Runs the work, and throws what it throws, translated and undeclared. */
  public static <T> T translating(Callable<T> work) {
    try {
      return work.call();
    } catch (AnalysisFailure e) {
      throw Unchecked.rethrow(new AnalysisException(String.valueOf(e.getMessage())));
    } catch (Exception e) {
      throw Unchecked.rethrow(SparkErrors.translate(e));
    }
  }

  /** Throws an {@link AnalysisException}, undeclared. Callers throw the result. */
  public static RuntimeException refuse(String message) {
    throw Unchecked.rethrow(new AnalysisException(message));
  }
}
