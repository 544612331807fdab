package dev.spindle.core.cluster;

import java.io.IOException;
import java.util.ServiceLoader;

/**
 * Starts executors for some kind of master. Found by {@link ServiceLoader}, so loading one must be
 * cheap.
 */
public interface ClusterManager {
  boolean accepts(String master);

  /** May wait for the first executors. All are announced to the scheduler as they come. */
  SchedulerBackend start(DriverServices driver) throws IOException;
}
