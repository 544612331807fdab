/**
 * What tasks do to streams of batches. Each operator that holds rows reserves their memory from its
 * task, and spills when refused.
 */
@NullMarked
package dev.spindle.sql.operator;

import org.jspecify.annotations.NullMarked;
