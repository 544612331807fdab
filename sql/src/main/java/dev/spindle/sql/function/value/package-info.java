/**
 * Single values: decimals, dates and zones, and their text. Casts and the file formats share these.
 */
@NullMarked
package dev.spindle.sql.function.value;

import org.jspecify.annotations.NullMarked;
