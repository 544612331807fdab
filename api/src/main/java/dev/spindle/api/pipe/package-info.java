/** Passes partitions through external commands. */
@NullMarked
package dev.spindle.api.pipe;

import org.jspecify.annotations.NullMarked;
