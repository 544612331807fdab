/**
 * Physical plans, and their translation to lineage. A step runs the shuffles below it first, and
 * chooses how to go on from their true sizes.
 */
@NullMarked
package dev.spindle.sql.physical;

import org.jspecify.annotations.NullMarked;
