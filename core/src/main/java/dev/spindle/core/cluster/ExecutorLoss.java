package dev.spindle.core.cluster;

/**
 * Why an executor is gone.
 *
 * @param blamesTasks whether the tasks that it was running may be the cause, as with a memory limit
 *     but not with preemption
 * @param filesLost whether its node's shuffle files are gone too, or have no executor left to serve
 *     them
 */
public record ExecutorLoss(String message, boolean blamesTasks, boolean filesLost) {}
