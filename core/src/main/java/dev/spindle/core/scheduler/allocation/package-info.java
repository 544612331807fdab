/** Dynamic allocation's settings and arithmetic: how many executors a load of tasks calls for. */
@NullMarked
package dev.spindle.core.scheduler.allocation;

import org.jspecify.annotations.NullMarked;
