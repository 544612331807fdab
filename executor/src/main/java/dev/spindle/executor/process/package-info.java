/** The executor's end of the protocol, and the life of its process. */
@NullMarked
package dev.spindle.executor.process;

import org.jspecify.annotations.NullMarked;
