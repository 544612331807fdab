/**
 * The state of an application, built from its events alone and so the same live and from a log.
 * {@link dev.spindle.core.event.status.StatusStore} hands out immutable records of plain values, in
 * which a time is in milliseconds since the epoch, and 0 if it has not come yet.
 */
@NullMarked
package dev.spindle.core.event.status;

import org.jspecify.annotations.NullMarked;
