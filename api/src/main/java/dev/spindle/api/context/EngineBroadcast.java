package dev.spindle.api.context;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.storage.BroadcastHandle;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** The engine's broadcast as Spark's. */
public final class EngineBroadcast<T> extends Broadcast<T> {
  private final BroadcastHandle<T> handle;
  private final transient @Nullable Driver driver;

  public EngineBroadcast(Driver driver, BroadcastHandle<T> handle) {
    this.driver = driver;
    this.handle = handle;
  }

  @Override
  public long id() {
    return handle.id();
  }

  @Override
  public T value() {
    checkValid();
    return handle.value();
  }

  @Override
  public boolean isValid() {
    return !handle.isDestroyed();
  }

  @Override
  public void unpersist(boolean blocking) {
    checkValid();
    if (!driver().isClosed()) {
      driver().storage().unpersist(handle);
    }
  }

  @Override
  public void destroy(boolean blocking) {
    checkValid();
    if (driver().isClosed()) {
      handle.markDestroyed();
    } else {
      driver().storage().destroy(handle);
    }
  }

  private void checkValid() {
    if (handle.isDestroyed()) {
      throw SparkErrors.fail(this + " was used after destroy() was called on it.");
    }
  }

  private Driver driver() {
    if (driver == null) {
      throw SparkErrors.fail(
          "Only the driver can unpersist or destroy "
              + this
              + ", through the object that broadcast() returned.");
    }
    return driver;
  }
}
