/**
 * Typed expressions that are evaluated a batch at a time, with the logic and comparisons that plans
 * themselves are made of.
 */
@NullMarked
package dev.spindle.sql.expression;

import org.jspecify.annotations.NullMarked;
