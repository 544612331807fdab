/**
 * Turns records into bytes and back, for shuffles, spills, the cache and results. A value's bytes
 * start with a tag and depend on that value alone, so they can be moved, sorted and compared
 * without being decoded.
 */
@NullMarked
package dev.spindle.core.codec;

import org.jspecify.annotations.NullMarked;
