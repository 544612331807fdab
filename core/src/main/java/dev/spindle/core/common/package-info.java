/** Small things that every other package uses: the error type, casts, threads and clean-up. */
@NullMarked
package dev.spindle.core.common;

import org.jspecify.annotations.NullMarked;
