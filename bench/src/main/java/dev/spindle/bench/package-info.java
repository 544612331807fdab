/** Benchmarks. They use only Spark's Java API, so the same jar runs on either engine. */
@NullMarked
package dev.spindle.bench;

import org.jspecify.annotations.NullMarked;
