package dev.spindle.ui.history;

import dev.spindle.core.cluster.WebPort;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.event.EventSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import dev.spindle.hdfs.eventlog.EventLogFolder;
import dev.spindle.ui.access.Loopback;
import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import dev.spindle.ui.http.Reply;
import dev.spindle.ui.http.Site;
import dev.spindle.ui.http.WebServer;
import dev.spindle.ui.page.Assets;
import dev.spindle.ui.rest.RestApi;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.Map;
import java.util.OptionalInt;

/** Serves the applications whose event logs are in one folder. */
public final class HistoryServer implements Closeable {
  private final WebServer server;
  private final String url;

  private HistoryServer(WebServer server, String url) {
    this.server = server;
    this.url = url;
  }

  public static HistoryServer start(Settings settings) throws IOException {
    String folder =
        settings
            .find(WebSettings.HISTORY_FOLDER)
            .orElseGet(() -> settings.get(EventSettings.LOG_DIR));
    EventLogs logs =
        new EventLogs(
            new EventLogFolder(folder, settings), settings.get(WebSettings.HISTORY_RETAINED));
    HistoryAccess access = new HistoryAccess(settings);
    try {
      logs.all(); // Finds a wrong folder now, and spares the first visitor the reading.
    } catch (IOException e) {
      throw new SpindleException(
          "Cannot list the event logs in %s: %s".formatted(folder, e.getMessage()), e);
    }
    String host = settings.get(WebSettings.HISTORY_BIND_ADDRESS);
    ServerSocketChannel port = bind(host, settings.get(WebSettings.HISTORY_PORT));
    InetAddress address = port.socket().getInetAddress();
    boolean isPrivate =
        address.isLoopbackAddress() && settings.find(WebSettings.HISTORY_USER_HEADER).isEmpty();
    Site site =
        call -> {
          if (isPrivate) {
            Loopback.checkName(call);
          }
          return answer(call, new VisibleLogs(logs, access, access.user(call)));
        };
    return new HistoryServer(
        WebServer.start(port, site), WebPort.url(host, port.socket().getLocalPort()));
  }

  /** Without a closing slash. */
  public String url() {
    return url;
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private static ServerSocketChannel bind(String host, int port) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      return channel.bind(new InetSocketAddress(InetAddress.getByName(host), port));
    } catch (IOException | IllegalArgumentException e) {
      channel.close();
      throw new SpindleException(
          "Cannot listen on %s:%d (%s). Check spark.history.ui.port and spindle.history.bindAddress."
              .formatted(host, port, e.getMessage()),
          e);
    }
  }

  private static Reply answer(Call call, VisibleLogs logs) throws IOException {
    return switch (call.head()) {
      case "" -> Assets.index();
      case "static" -> Assets.answer(call.rest());
      case "data" -> Reply.json(Map.of("applications", logs.applications()));
      case "api" -> new RestApi(logs).answer(call.rest());
      case "history" -> application(call.rest().head(), call.rest().rest(), logs);
      default -> throw Refusal.noSuchPage();
    };
  }

  /** The static files tell nothing, so only data waits for the log to be found and replayed. */
  private static Reply application(String id, Call call, VisibleLogs logs) throws IOException {
    OptionalInt attempt =
        call.startsWithNumber() ? OptionalInt.of(call.number(0)) : OptionalInt.empty();
    Call within = attempt.isPresent() ? call.rest() : call;
    return switch (within.head()) {
      case "" -> Assets.index();
      case "static" -> Assets.answer(within.rest());
      default -> logs.replay(id, attempt).pages().answer(within);
    };
  }
}
