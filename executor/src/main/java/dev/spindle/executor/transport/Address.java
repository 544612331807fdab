package dev.spindle.executor.transport;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** Where others reach a server. */
public record Address(String host, int port) {
  /** The inverse of {@link #toString}. */
  public static Address parse(String text) {
    int colon = text.lastIndexOf(':');
    return new Address(text.substring(0, colon), Integer.parseInt(text.substring(colon + 1)));
  }

  /**
   * Returns where to listen, on any free port, so as to be reached as {@code advertisedHost}: on
   * loopback alone if that is what it names, and else on every interface.
   */
  public static InetSocketAddress bindPoint(String advertisedHost) throws UnknownHostException {
    InetAddress address = InetAddress.getByName(advertisedHost);
    return address.isLoopbackAddress()
        ? new InetSocketAddress(address, 0)
        : new InetSocketAddress(0);
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
