package dev.spindle.ui.rest;

import dev.spindle.core.event.Event;

/**
 * One run of an application's driver, as a list of applications shows it.
 *
 * @param endTime 0 if it runs, or crashed
 */
public record Attempt(
    String applicationId,
    String name,
    String user,
    long startTime,
    long endTime,
    long lastUpdated) {
  public static Attempt of(Event.ApplicationStarted started, long endTime, long lastUpdated) {
    return new Attempt(
        started.applicationId(),
        started.name(),
        started.user(),
        started.time(),
        endTime,
        lastUpdated);
  }
}
