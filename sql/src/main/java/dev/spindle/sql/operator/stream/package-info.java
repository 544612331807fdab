/** Operators that hold few rows, and the ways in which the others cut, buffer and spill theirs. */
@NullMarked
package dev.spindle.sql.operator.stream;

import org.jspecify.annotations.NullMarked;
