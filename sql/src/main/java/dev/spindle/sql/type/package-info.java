/** The types of columns, and how each is laid out in memory. */
@NullMarked
package dev.spindle.sql.type;

import org.jspecify.annotations.NullMarked;
