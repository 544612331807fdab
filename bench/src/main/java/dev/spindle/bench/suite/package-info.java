/** The program that both engines run, and the suites of jobs that it knows. */
@NullMarked
package dev.spindle.bench.suite;

import org.jspecify.annotations.NullMarked;
