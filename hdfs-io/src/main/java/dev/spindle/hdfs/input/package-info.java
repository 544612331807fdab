/**
 * RDDs that read files and Hadoop input formats. {@link dev.spindle.hdfs.input.HadoopInputs} makes
 * them all.
 */
@NullMarked
package dev.spindle.hdfs.input;

import org.jspecify.annotations.NullMarked;
