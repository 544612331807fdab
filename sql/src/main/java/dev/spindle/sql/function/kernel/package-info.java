/** Turns what a function does to one row into a loop over a batch. */
@NullMarked
package dev.spindle.sql.function.kernel;

import org.jspecify.annotations.NullMarked;
