package dev.spindle.ui.live;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.WebPort;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import dev.spindle.core.web.LiveUiServer;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.ui.access.Loopback;
import dev.spindle.ui.access.Viewers;
import dev.spindle.ui.access.YarnProxy;
import dev.spindle.ui.http.Refusal;
import dev.spindle.ui.http.Site;
import dev.spindle.ui.http.WebServer;
import dev.spindle.ui.page.Pages;
import dev.spindle.ui.page.ThreadDumps;
import dev.spindle.ui.rest.Attempt;
import dev.spindle.ui.rest.Catalog;
import dev.spindle.ui.rest.Prometheus;
import dev.spindle.ui.rest.RestApi;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.security.Groups;

/** Serves one running application, to those who may see it. */
public final class LiveServer implements LiveUiServer {
  @Override
  public Closeable serve(
      WebPort port,
      Settings settings,
      StatusStore status,
      Function<ExecutorId, CompletableFuture<String>> threadDumps)
      throws IOException {
    Site site =
        site(
            status,
            Optional.of(new ThreadDumps(threadDumps))
                .filter(offered -> settings.get(WebSettings.THREAD_DUMPS)));
    Event.ApplicationStarted application = status.application().started();
    Consumer<Optional<String>> checkUser = aclCheck(application.user(), settings);
    if (!port.behindProxy()) {
      return WebServer.start(
          port.channel(),
          call -> {
            Loopback.checkName(call);
            checkUser.accept(Optional.empty());
            return site.answer(call);
          });
    }
    YarnProxy proxy =
        new YarnProxy(HadoopConfigurations.create(settings), application.applicationId());
    return WebServer.start(
        port.channel(),
        call -> {
          if (!proxy.made(call)) {
            return proxy.detour(call);
          }
          checkUser.accept(proxy.user(call));
          return site.answer(call);
        });
  }

  private static Consumer<Optional<String>> aclCheck(String owner, Settings settings) {
    if (!settings.get(WebSettings.ACLS_ENABLED)) {
      return user -> {};
    }
    Viewers viewers = Viewers.of(owner, settings);
    Groups groups = new Groups(HadoopConfigurations.create(settings));
    return user -> {
      if (!viewers.include(user, groups)) {
        throw Viewers.refusal(user);
      }
    };
  }

  private static Site site(StatusStore status, Optional<ThreadDumps> threadDumps) {
    Site pages = Pages.live(status, threadDumps);
    Site api = new RestApi(new ThisApplication(status));
    Site metrics = new Prometheus(status);
    return call ->
        switch (call.head()) {
          case "api" -> api.answer(call.rest());
          case "metrics" -> metrics.answer(call.rest());
          default -> pages.answer(call);
        };
  }

  private record ThisApplication(StatusStore status) implements Catalog {
    @Override
    public List<List<Attempt>> applications() {
      ApplicationStatus application = status.application();
      return List.of(
          List.of(
              Attempt.of(
                  application.started(), application.endTime(), System.currentTimeMillis())));
    }

    @Override
    public List<Attempt> attempts(String applicationId) {
      check(applicationId);
      return applications().get(0);
    }

    /** A driver knows only its own attempt, whatever its number. */
    @Override
    public StatusStore open(String applicationId, OptionalInt attempt) {
      check(applicationId);
      return status;
    }

    private void check(String applicationId) {
      if (!applicationId.equals(status.application().started().applicationId())) {
        throw Refusal.notFound("This driver does not run " + applicationId + ".");
      }
    }
  }
}
