/** Access to Hadoop file systems, and a local one that starts no processes. */
@NullMarked
package dev.spindle.hdfs.fs;

import org.jspecify.annotations.NullMarked;
