/** Arithmetic, rounding, mathematical functions and bits. */
@NullMarked
package dev.spindle.sql.function.number;

import org.jspecify.annotations.NullMarked;
