/** Comparisons, logic and choices between values. */
@NullMarked
package dev.spindle.sql.function.logic;

import org.jspecify.annotations.NullMarked;
