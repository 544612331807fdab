/** The running task, as operators and user code see it. */
@NullMarked
package dev.spindle.core.task;

import org.jspecify.annotations.NullMarked;
