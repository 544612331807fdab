/**
 * Deciding which containers to ask for, launch, release and replace. Nothing here waits or does
 * I/O.
 */
@NullMarked
package dev.spindle.yarn.allocation;

import org.jspecify.annotations.NullMarked;
