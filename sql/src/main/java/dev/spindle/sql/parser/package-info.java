/**
 * SQL text. Calcite parses it, once {@link dev.spindle.sql.parser.Dialect} has respelt Spark's
 * words in Calcite's, and the tree becomes the same expressions and relations that DataFrames are
 * made of.
 */
@NullMarked
package dev.spindle.sql.parser;

import org.jspecify.annotations.NullMarked;
