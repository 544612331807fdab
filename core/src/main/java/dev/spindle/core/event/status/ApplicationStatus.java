package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;

/**
 * The application as a whole. Its counts include the jobs and stages that are no longer kept.
 *
 * @param endTime 0 while it runs, and after a crash
 * @param lastEventTime that of the latest event that has one
 * @param stages how many have started, whatever their attempts
 * @param slots of the live executors
 */
public record ApplicationStatus(
    Event.ApplicationStarted started,
    long endTime,
    long lastEventTime,
    long jobs,
    long succeededJobs,
    long failedJobs,
    long stoppedJobs,
    long stages,
    int slots,
    TaskTotals tasks) {}
