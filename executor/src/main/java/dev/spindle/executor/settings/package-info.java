/** The settings of executor processes and of the connections between processes. */
@NullMarked
package dev.spindle.executor.settings;

import org.jspecify.annotations.NullMarked;
