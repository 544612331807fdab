package dev.spindle.executor.transport;

import dev.spindle.core.common.Threads;
import dev.spindle.proto.ClusterGrpc;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.OpenSsl;
import java.net.InetSocketAddress;

/** Loads gRPC, Netty and their native libraries while the caller does other start-up work. */
public final class Preloader {
  private static final String NETTY = "io.grpc.netty.shaded.io.netty.";

  private Preloader() {}

  public static void start() {
    // Neither is of use here, and each costs time: the first at start-up, the second per buffer.
    System.setProperty(NETTY + "jfr.enabled", "false");
    System.setProperty(NETTY + "leakDetection.level", "disabled");
    Threads.daemons("preload").newThread(Preloader::load).start();
  }

  @SuppressWarnings({"CheckReturnValue", "ReturnValueIgnored"}) // Called for the classes they load.
  private static void load() {
    OpenSsl.isAvailable();
    NettyServerBuilder.forAddress(new InetSocketAddress(0));
    ClusterGrpc.getAttachMethod();
  }
}
