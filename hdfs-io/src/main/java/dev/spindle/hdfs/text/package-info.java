/** Bytes to lines and strings. Knows nothing of files or tasks. */
@NullMarked
package dev.spindle.hdfs.text;

import org.jspecify.annotations.NullMarked;
