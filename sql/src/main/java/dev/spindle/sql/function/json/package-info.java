/** Functions on JSON text. */
@NullMarked
package dev.spindle.sql.function.json;

import org.jspecify.annotations.NullMarked;
