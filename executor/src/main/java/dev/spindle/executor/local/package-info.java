/**
 * The master {@code local-cluster[N,cores,MB]}: executor processes on this machine, without YARN.
 * Each stands for a node of its own, so shuffles cross gRPC as they do on a cluster.
 */
@NullMarked
package dev.spindle.executor.local;

import org.jspecify.annotations.NullMarked;
