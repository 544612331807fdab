/** What a plan reads: the interface of all tables, and those that need no files. */
@NullMarked
package dev.spindle.sql.table;

import org.jspecify.annotations.NullMarked;
