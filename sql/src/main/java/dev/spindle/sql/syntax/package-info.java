/** Expressions as a program or a query wrote them, before names and functions are resolved. */
@NullMarked
package dev.spindle.sql.syntax;

import org.jspecify.annotations.NullMarked;
