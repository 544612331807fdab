/** Pools, which share task slots between jobs, and the file that declares them. */
@NullMarked
package dev.spindle.core.scheduler.pool;

import org.jspecify.annotations.NullMarked;
