/**
 * Codecs for Hadoop's Writables, so that they can be shuffled, cached and collected as they are.
 */
@NullMarked
package dev.spindle.hdfs.codec;

import org.jspecify.annotations.NullMarked;
