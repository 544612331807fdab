/** Lets a program read from a system that has no Hadoop InputFormat. */
@NullMarked
package dev.spindle.api.source;

import org.jspecify.annotations.NullMarked;
