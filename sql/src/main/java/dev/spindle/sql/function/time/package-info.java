/**
 * Dates, timestamps and intervals. A timestamp is an instant, whose fields are those that the
 * session's zone gives it.
 */
@NullMarked
package dev.spindle.sql.function.time;

import org.jspecify.annotations.NullMarked;
