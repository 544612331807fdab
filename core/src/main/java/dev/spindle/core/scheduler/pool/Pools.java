package dev.spindle.core.scheduler.pool;

import dev.spindle.core.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** The pools of a context. In FIFO mode there is just one. Not thread-safe. */
public final class Pools {
  private static final Logger LOG = LogManager.getLogger(Pools.class);
  private static final String DEFAULT_POOL = "default";

  private final boolean fair;
  private final Map<String, Pool> byName;
  private final boolean anyDeclared;

  private Pools(boolean fair, Map<String, Pool> declared) {
    this.fair = fair;
    this.byName = new HashMap<>(declared);
    this.anyDeclared = !declared.isEmpty();
  }

  /** Reads the allocation file, so it is not for the scheduler's thread. */
  public static Pools load(Settings settings) {
    boolean fair = settings.get(PoolSettings.MODE).equals("fair");
    return new Pools(fair, fair ? AllocationFile.read(settings) : Map.of());
  }

  public boolean isFair() {
    return fair;
  }

  /** A pool that was not declared is made when it is first named. */
  public Pool named(@Nullable String name) {
    return byName.computeIfAbsent(fair && name != null ? name : DEFAULT_POOL, this::undeclared);
  }

  private Pool undeclared(String name) {
    if (anyDeclared && !name.equals(DEFAULT_POOL)) {
      LOG.warn("The allocation file has no pool '{}', so it gets the default share.", name);
    }
    return new Pool(name, false, Pool.DEFAULT_WEIGHT, Pool.DEFAULT_MIN_SHARE);
  }
}
