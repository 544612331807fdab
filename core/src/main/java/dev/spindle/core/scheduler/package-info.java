/**
 * Turns jobs into stages and tasks. One thread owns all state here; it does no I/O and runs no user
 * code.
 *
 * <p>{@code Scheduler} is the only way in, and posts each call to the {@code EventLoop}. Above,
 * {@code DAGScheduler} decides which stages of the {@code StageGraph} run and what a task's end
 * means, with {@code MapOutputTracker} as its memory across jobs and {@code Rollback} for outputs
 * that changed. Below, {@code TaskScheduler} follows tasks on executors, {@code TaskPlacer} chooses
 * where they go, and a {@code TaskSetManager} holds those of one stage attempt. The lower half
 * never calls the upper.
 *
 * <p>Beside them, {@code ExecutorPool} counts slots, {@code UnservedNodes} keeps shuffle files in
 * use while their node has no executor, {@code HealthTracker} excludes places where tasks fail, and
 * {@code Provisioner} turns all that into a demand on the cluster manager.
 */
@NullMarked
package dev.spindle.core.scheduler;

import org.jspecify.annotations.NullMarked;
