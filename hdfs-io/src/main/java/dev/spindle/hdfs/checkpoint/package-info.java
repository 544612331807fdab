/**
 * Reliable checkpoints on Hadoop file systems. The page on input and output describes their format.
 */
@NullMarked
package dev.spindle.hdfs.checkpoint;

import org.jspecify.annotations.NullMarked;
