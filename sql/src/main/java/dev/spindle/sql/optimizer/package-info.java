/**
 * Rewrites a logical plan into a cheaper one with the same rows, and estimates the sizes of plans.
 */
@NullMarked
package dev.spindle.sql.optimizer;

import org.jspecify.annotations.NullMarked;
