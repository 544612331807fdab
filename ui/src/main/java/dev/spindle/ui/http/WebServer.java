package dev.spindle.ui.http;

import dev.spindle.core.common.SpindleException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/** Serves a site. Its threads do not keep a JVM alive. */
public final class WebServer implements Closeable {
  private static final Logger LOG = LogManager.getLogger(WebServer.class);
  private static final int MOST_THREADS = 16;

  /** A second guard against users' text becoming script. The hash is of index.html's one line. */
  private static final String CONTENT_POLICY =
      "default-src 'self'; script-src 'self' 'sha256-Y0XQXim+tYaQcAlmS1dYZNrXaA35dbh2JJjuetb29NM='; base-uri 'none'; frame-ancestors 'self'";

  private final Server jetty;

  private WebServer(Server jetty) {
    this.jetty = jetty;
  }

  /** Takes over a port that is already bound. */
  public static WebServer start(ServerSocketChannel port, Site site) throws IOException {
    QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, 2);
    threads.setName("spindle-web");
    threads.setDaemon(true);
    threads.setStopTimeout(0);
    Server jetty =
        new Server(threads, new ScheduledExecutorScheduler("spindle-web-timer", true), null);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    ServerConnector connector = new ServerConnector(jetty, 0, 1, new HttpConnectionFactory(http));
    connector.open(port);
    jetty.addConnector(connector);
    jetty.setHandler(new SiteHandler(site));
    try {
      jetty.start();
    } catch (Exception e) {
      throw new IOException(e);
    }
    return new WebServer(jetty);
  }

  @Override
  public void close() throws IOException {
    try {
      jetty.stop();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  private static final class SiteHandler extends Handler.Abstract {
    private final Site site;

    SiteHandler(Site site) {
      this.site = site;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) {
      Reply reply = answer(request);
      response.setStatus(reply.status());
      HttpFields.Mutable headers = response.getHeaders();
      reply.headers().forEach(headers::put);
      headers.put(HttpHeader.CACHE_CONTROL, "no-store");
      headers.put("Content-Security-Policy", CONTENT_POLICY);
      headers.put("X-Content-Type-Options", "nosniff");
      response.write(true, ByteBuffer.wrap(reply.body()), done);
      return true;
    }

    private Reply answer(Request request) {
      if (!HttpMethod.GET.is(request.getMethod()) && !HttpMethod.HEAD.is(request.getMethod())) {
        return Reply.text(HttpStatus.METHOD_NOT_ALLOWED_405, "This server only answers GET.");
      }
      try {
        return site.answer(Call.of(request));
      } catch (Refusal refusal) {
        return refusal.toReply();
      } catch (SpindleException e) {
        return Reply.text(HttpStatus.INTERNAL_SERVER_ERROR_500, String.valueOf(e.getMessage()));
      } catch (IOException | RuntimeException e) {
        if (e instanceof HttpException malformed) {
          return Reply.text(malformed.getCode(), malformed.getReason());
        }
        LOG.warn("Cannot answer {}.", request.getHttpURI().getPath(), e);
        return Reply.text(
            HttpStatus.INTERNAL_SERVER_ERROR_500, "The server failed. Its log says why.");
      }
    }
  }
}
