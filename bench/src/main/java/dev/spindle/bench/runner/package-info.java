/** Runs the same jar on Spark and on Spindle, and compares their times and answers. */
@NullMarked
package dev.spindle.bench.runner;

import org.jspecify.annotations.NullMarked;
