/** Hadoop configurations: how they are made from settings, and how they reach tasks. */
@NullMarked
package dev.spindle.hdfs.conf;

import org.jspecify.annotations.NullMarked;
