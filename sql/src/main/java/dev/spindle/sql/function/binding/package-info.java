/** Matches a call's arguments to its function's signature. */
@NullMarked
package dev.spindle.sql.function.binding;

import org.jspecify.annotations.NullMarked;
