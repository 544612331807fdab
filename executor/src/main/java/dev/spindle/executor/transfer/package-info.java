/**
 * Moves shuffle data and blocks between processes as byte streams. A sender reads from disk only as
 * fast as its receiver consumes, and the receiver reads straight from network buffers.
 */
@NullMarked
package dev.spindle.executor.transfer;

import org.jspecify.annotations.NullMarked;
