package dev.spindle.core.storage;

import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import java.io.Serializable;

/**
 * How the results of one job reach the driver.
 *
 * @param id owns the blocks of the larger results
 * @param action names the job in errors
 * @param maxDirectBytes the most that travels in a task's report
 * @param maxTotalBytes the limit for all results together, or 0
 */
public record ResultRoute(int id, String action, int maxDirectBytes, long maxTotalBytes)
    implements Serializable {
  /** Throws if results of this size are over the limit. */
  public void checkSize(long bytes) {
    if (maxTotalBytes > 0 && bytes > maxTotalBytes) {
      throw new SpindleException(
          "The results of %s reached %s, more than spark.driver.maxResultSize (%s). Save them to files, fetch fewer, or raise the limit."
              .formatted(action, Sizes.format(bytes), Sizes.format(maxTotalBytes)));
    }
  }
}
