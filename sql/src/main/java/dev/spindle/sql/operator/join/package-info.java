/**
 * Hash joins. One side is built into a table and the other probes it. A join without keys is the
 * case in which all rows have the same one.
 */
@NullMarked
package dev.spindle.sql.operator.join;

import org.jspecify.annotations.NullMarked;
