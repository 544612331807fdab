package dev.spindle.core.cluster;

import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;

/**
 * The web UI's port. Binding it is cheap and lets its address be given out; connections wait until
 * a server takes it over.
 *
 * @param url without a closing slash
 * @param behindProxy whether browsers must come by way of YARN's proxy
 */
public record WebPort(ServerSocketChannel channel, String url, boolean behindProxy) {
  /** The key under which the ApplicationMaster finds {@link #url} among a context's settings. */
  public static final String URL_KEY = "spark.driver.appUIAddress";

  private static final int ANY_PORT = 0;
  private static final int LAST_PORT = 65_535;

  public static WebPort onLoopback(Settings settings) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    return open(settings, loopback, loopback.getHostAddress(), false);
  }

  /** Returns empty if the UI is turned off. The proxy reaches {@code address} as {@code host}. */
  public static Optional<WebPort> forProxy(Settings settings, InetAddress address, String host)
      throws IOException {
    return settings.get(WebSettings.ENABLED)
        ? Optional.of(open(settings, address, host, true))
        : Optional.empty();
  }

  public static String url(String host, int port) {
    boolean needsBrackets = host.contains(":") && !host.startsWith("[");
    return "http://" + (needsBrackets ? "[" + host + "]" : host) + ":" + port;
  }

  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static WebPort open(
      Settings settings, InetAddress address, String host, boolean behindProxy) throws IOException {
    int first = settings.get(WebSettings.PORT);
    long last = Math.min(LAST_PORT, (long) first + settings.get(WebSettings.PORT_RETRIES));
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      int port = first;
      while (port <= last && !tryBind(channel, new InetSocketAddress(address, port))) {
        port++;
      }
      if (port > last) {
        channel.bind(new InetSocketAddress(address, ANY_PORT));
      }
      return new WebPort(channel, url(host, channel.socket().getLocalPort()), behindProxy);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private static boolean tryBind(ServerSocketChannel channel, InetSocketAddress address)
      throws IOException {
    try {
      channel.bind(address);
      return true;
    } catch (BindException taken) {
      return false;
    }
  }
}
