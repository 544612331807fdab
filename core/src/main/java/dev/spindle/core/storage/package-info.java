/** Blocks that outlive a task: cached partitions, broadcast values and added files. */
@NullMarked
package dev.spindle.core.storage;

import org.jspecify.annotations.NullMarked;
