/**
 * Columns of values, and batches of rows made of them. Both are immutable once handed on, so they
 * are shared freely, although their arrays are exposed for the sake of tight loops.
 */
@NullMarked
package dev.spindle.sql.vector;

import org.jspecify.annotations.NullMarked;
