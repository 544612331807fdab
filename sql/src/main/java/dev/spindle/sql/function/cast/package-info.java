/** Casts, and the rules by which values of different types meet. */
@NullMarked
package dev.spindle.sql.function.cast;

import org.jspecify.annotations.NullMarked;
