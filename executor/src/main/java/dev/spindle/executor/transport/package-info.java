/**
 * What all gRPC connections share: mutual TLS under the application's key, flow control, payloads
 * of any size and heartbeats.
 */
@NullMarked
package dev.spindle.executor.transport;

import org.jspecify.annotations.NullMarked;
