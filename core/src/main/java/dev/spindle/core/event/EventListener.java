package dev.spindle.core.event;

/** Is told of events one at a time, in order. */
@FunctionalInterface
public interface EventListener {
  void onEvent(Event event);

  /**
   * Whether to be called on the thread that posts, which is mostly the scheduler's, and so never
   * lag. Only for listeners that do a small, fixed amount of work and never wait.
   */
  default boolean runsInline() {
    return false;
  }

  /** Called after each batch of events, unless it runs inline. */
  default void flush() {}

  /** Called after its last event, unless it runs inline. */
  default void close() {}
}
