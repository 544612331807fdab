/** Hashing, numbering and ordering rows by their keys. */
@NullMarked
package dev.spindle.sql.operator.key;

import org.jspecify.annotations.NullMarked;
