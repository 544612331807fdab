/**
 * Compression codecs that stand in for Hadoop's where those need a native library or take a cut-off
 * file for a whole one.
 */
@NullMarked
package dev.spindle.hdfs.compress;

import org.jspecify.annotations.NullMarked;
