/**
 * What Spindle adds to Log4j, in the driver and in executors alike. Like Log4j's own configuration,
 * it is one for the whole JVM.
 */
@NullMarked
package dev.spindle.executor.logging;

import org.jspecify.annotations.NullMarked;
