package dev.spindle.yarn.backend;

import dev.spindle.core.cluster.ClusterManager;
import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;

/** Serves the master {@code yarn}. */
public final class YarnClusterManager implements ClusterManager {
  /** The program's YARN application. */
  public interface Application {
    /** Starts the application if need be, and waits until its ApplicationMaster runs. */
    MasterHandle open(Settings settings) throws IOException;
  }

  /** The user's main method stands between whoever knows the application and the context. */
  private static final AtomicReference<Application> APPLICATION = new AtomicReference<>();

  /** Called by {@code yarn-submit} or the ApplicationMaster before the program runs. */
  public static void install(Application application) {
    APPLICATION.set(application);
  }

  @Override
  public boolean accepts(String master) {
    return master.equals("yarn");
  }

  @Override
  public SchedulerBackend start(DriverServices driver) throws IOException {
    Application application = APPLICATION.get();
    if (application == null) {
      throw new SpindleException(
          "A program can use the master yarn only if yarn-submit starts it.");
    }
    return YarnBackend.start(driver, application.open(driver.settings()));
  }
}
