package dev.spindle.core.event;

/** Is told of events one at a time, in order. */
@FunctionalInterface
public interface EventListener {
  void onEvent(Event event);

  /**
   * Whether to be called on the scheduler's own thread, and so never lag or miss an event. Only for
   * listeners that do a small, fixed amount of work and never wait.
   */
  default boolean runsInline() {
    return false;
  }
}
