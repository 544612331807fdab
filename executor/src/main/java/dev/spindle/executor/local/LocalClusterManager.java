package dev.spindle.executor.local;

import dev.spindle.core.cluster.ClusterManager;
import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.SchedulerBackend;
import java.io.IOException;

/** Starts executors for {@code local-cluster[N,cores,MB]}. */
public final class LocalClusterManager implements ClusterManager {
  @Override
  public boolean accepts(String master) {
    return master.startsWith("local-cluster");
  }

  @Override
  public SchedulerBackend start(DriverServices driver) throws IOException {
    return LocalCluster.start(driver, ClusterPlan.of(driver.settings()));
  }
}
