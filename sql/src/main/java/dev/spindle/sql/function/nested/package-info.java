/** Arrays, maps and structs. */
@NullMarked
package dev.spindle.sql.function.nested;

import org.jspecify.annotations.NullMarked;
