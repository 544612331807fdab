/** Where a key belongs and how keys are ordered, in ways that every JVM agrees on. */
@NullMarked
package dev.spindle.core.partition;

import org.jspecify.annotations.NullMarked;
