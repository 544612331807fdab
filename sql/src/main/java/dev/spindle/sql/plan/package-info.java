/**
 * Logical plans, in Calcite's relational algebra. Calcite moves and combines expressions but never
 * types or evaluates one, so its dialect cannot change an answer.
 */
@NullMarked
package dev.spindle.sql.plan;

import org.jspecify.annotations.NullMarked;
