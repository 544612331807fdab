/**
 * The relational operations that DataFrames and SQL share. Each resolves its expressions at once,
 * and gives a {@link dev.spindle.sql.analysis.Relation} or throws an {@code AnalysisFailure}.
 */
@NullMarked
package dev.spindle.sql.analysis;

import org.jspecify.annotations.NullMarked;
