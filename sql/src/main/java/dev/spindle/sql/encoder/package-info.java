/** Converts between a program's objects and batches: rows, beans, tuples and single values. */
@NullMarked
package dev.spindle.sql.encoder;

import org.jspecify.annotations.NullMarked;
