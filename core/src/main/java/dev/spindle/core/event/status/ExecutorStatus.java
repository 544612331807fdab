package dev.spindle.core.event.status;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An executor, live or gone. Its heap's peak and limit are among the metrics of its tasks.
 *
 * @param id its number, from 1. In local mode executor 1 is the driver's own JVM.
 * @param port that of its node
 */
public record ExecutorStatus(
    int id,
    String host,
    int port,
    int slots,
    long addTime,
    long removeTime,
    @Nullable String removeReason,
    Map<String, String> logLinks,
    int cachedBlocks,
    long cachedMemoryBytes,
    long cachedDiskBytes,
    TaskTotals tasks) {
  public boolean isAlive() {
    return removeReason == null;
  }
}
