/**
 * Runs tasks. The same executor serves local mode, inside the driver, and every cluster, in a
 * process of its own.
 */
@NullMarked
package dev.spindle.core.execution;

import org.jspecify.annotations.NullMarked;
