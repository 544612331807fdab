/** Benchmark jobs on the RDD API. */
@NullMarked
package dev.spindle.bench.rdd;

import org.jspecify.annotations.NullMarked;
