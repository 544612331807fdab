/**
 * Pages: checksummed runs of encoded records, and the local files that hold them. Shuffles, spills
 * and the cache all store this one format.
 */
@NullMarked
package dev.spindle.core.page;

import org.jspecify.annotations.NullMarked;
