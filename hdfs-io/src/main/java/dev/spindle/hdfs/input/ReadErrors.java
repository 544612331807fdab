package dev.spindle.hdfs.input;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Which failures to read a file are skipped. */
public record ReadErrors(boolean ignoresMissing, boolean ignoresCorrupt, String corruptSetting)
    implements Serializable {
  private static final Logger LOG = LogManager.getLogger(ReadErrors.class);

  /**
   * Returns if the rest of {@code input} is to be skipped, and else throws an error that names it.
   */
  public void skipOrThrow(IOException failure, Object input) throws IOException {
    if (failure instanceof AccessControlException || failure instanceof BlockMissingException) {
      throw failure; // These name the file, and say nothing of its content.
    }
    boolean missing = failure instanceof FileNotFoundException;
    if (missing ? ignoresMissing : ignoresCorrupt) {
      LOG.warn("Skipping the rest of {}: {}", input, failure.toString());
      return;
    }
    if (missing) {
      throw failure;
    }
    String cause =
        failure instanceof EOFException
            ? "it is cut short"
            : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    throw new IOException(
        "Cannot read %s: %s. To skip the rest of damaged files, set %s=true."
            .formatted(input, cause, corruptSetting),
        failure);
  }
}
