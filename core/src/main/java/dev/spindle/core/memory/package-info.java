/**
 * Accounts for the heap that operators and the cache use. An operator reserves before it grows, and
 * spills when it is refused.
 */
@NullMarked
package dev.spindle.core.memory;

import org.jspecify.annotations.NullMarked;
