/**
 * Turns jobs into stages and tasks. One thread owns all state here; it does no I/O and runs no user
 * code.
 */
@NullMarked
package dev.spindle.core.scheduler;

import org.jspecify.annotations.NullMarked;
