/**
 * Every scalar function and operator, by its SQL name. Each family of functions, in the packages
 * below, lists its signatures and binds a call that matches one.
 */
@NullMarked
package dev.spindle.sql.function;

import org.jspecify.annotations.NullMarked;
