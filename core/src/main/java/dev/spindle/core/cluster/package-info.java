/**
 * What the driver and its executors say to each other, and the interfaces that a cluster manager
 * implements to carry it. Closures, splits and results are opaque bytes here, so no thread that
 * handles these messages runs user code.
 */
@NullMarked
package dev.spindle.core.cluster;

import org.jspecify.annotations.NullMarked;
