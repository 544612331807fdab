package org.apache.spark.launcher;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An application that a launcher has started. Thread-safe. */
public interface SparkAppHandle {
  /** How far it has come. */
  enum State {
    /** The process has not reported yet. */
    UNKNOWN(false),
    /** Its arguments were accepted. */
    CONNECTED(false),
    /** YARN has it. */
    SUBMITTED(false),
    RUNNING(false),
    FINISHED(true),
    FAILED(true),
    KILLED(true),
    /** Nothing more will be heard of it, though it may still run. */
    LOST(true);

    private final boolean isFinal;

    State(boolean isFinal) {
      this.isFinal = isFinal;
    }

    public boolean isFinal() {
      return isFinal;
    }
  }

  /** Hears of changes, one at a time. It should return soon. */
  interface Listener {
    void stateChanged(SparkAppHandle handle);

    /** The application's id has become known. */
    void infoChanged(SparkAppHandle handle);
  }

  void addListener(Listener listener);

  State getState();

  /** Returns null until the application has an id. */
  @Nullable String getAppId();

  /** Ends the application, also in YARN. Does not wait. */
  void stop();

  /** Kills the local process. A driver in cluster mode goes on; {@link #stop} ends that too. */
  void kill();

  /** Stops watching, and leaves the application running. */
  void disconnect();

  /** Why the application failed, once it has. */
  Optional<Throwable> getError();
}
