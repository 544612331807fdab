package dev.spindle.sql.syntax;

import dev.spindle.sql.expression.Literal;
import org.jspecify.annotations.Nullable;

/**
 * The rows around the current one that a window function sees. A bound is a distance from the
 * current row, negative before it, or null for the partition's edge.
 *
 * @param rows whether distances count rows, and not differences in the ordering's value
 */
public record WindowFrame(boolean rows, @Nullable Literal start, @Nullable Literal end) {}
