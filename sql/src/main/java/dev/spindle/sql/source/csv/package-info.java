/**
 * CSV, as programs write it and as people save it. What could be read in two ways is an error that
 * names the option which settles it.
 */
@NullMarked
package dev.spindle.sql.source.csv;

import org.jspecify.annotations.NullMarked;
