package dev.spindle.yarn.client;

/** Hears how a YARN application fares. Called from any thread, once for each change. */
public interface ApplicationListener {
  ApplicationListener NONE = (applicationId, state) -> {};

  /** An application whose ApplicationMaster is lost goes back to {@code SUBMITTED}. */
  enum State {
    SUBMITTED,
    RUNNING,
    SUCCEEDED,
    FAILED,
    KILLED;

    public boolean isFinal() {
      return this != SUBMITTED && this != RUNNING;
    }
  }

  void changed(String applicationId, State state);
}
