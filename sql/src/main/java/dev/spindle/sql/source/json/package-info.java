/** JSON Lines, and files that each hold JSON over many lines. */
@NullMarked
package dev.spindle.sql.source.json;

import org.jspecify.annotations.NullMarked;
