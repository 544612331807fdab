/** Window functions. They read their rows by position, so a partition need not fit in memory. */
@NullMarked
package dev.spindle.sql.window;

import org.jspecify.annotations.NullMarked;
