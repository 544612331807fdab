/** What a benchmark job is, and what it is given. */
@NullMarked
package dev.spindle.bench.job;

import org.jspecify.annotations.NullMarked;
