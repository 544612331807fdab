/** Strings and binary, worked on as the UTF-8 bytes that they are held in. */
@NullMarked
package dev.spindle.sql.function.text;

import org.jspecify.annotations.NullMarked;
