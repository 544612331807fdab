/**
 * What the scheduler makes known about jobs, stages, tasks and executors, and the views that are
 * built from it. Nothing here can change how a job runs.
 */
@NullMarked
package dev.spindle.core.event;

import org.jspecify.annotations.NullMarked;
