/**
 * Saving RDDs through Hadoop's output formats and committers. {@link
 * dev.spindle.hdfs.output.HadoopOutputs} is the entry.
 */
@NullMarked
package dev.spindle.hdfs.output;

import org.jspecify.annotations.NullMarked;
