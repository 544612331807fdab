package dev.spindle.core.cluster;

/**
 * Why an executor is gone.
 *
 * @param blamesTasks whether the tasks that it was running may be the cause, as with a memory limit
 *     but not with preemption
 * @param filesLost true if its node, or the shuffle files there, are gone too. False if the node
 *     lives, even with no executor left: the scheduler then waits for one to serve the files.
 */
public record ExecutorLoss(String message, boolean blamesTasks, boolean filesLost) {}
