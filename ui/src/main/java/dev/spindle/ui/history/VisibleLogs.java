package dev.spindle.ui.history;

import dev.spindle.core.event.status.StatusStore;
import dev.spindle.ui.access.Viewers;
import dev.spindle.ui.http.Refusal;
import dev.spindle.ui.rest.Attempt;
import dev.spindle.ui.rest.Catalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The event logs that one caller may see. */
record VisibleLogs(EventLogs logs, HistoryAccess access, Optional<String> user) implements Catalog {
  @Override
  public List<List<Attempt>> applications() throws IOException {
    Map<String, List<Attempt>> byId = new LinkedHashMap<>();
    for (EventLogs.Log log : logs.all()) {
      if (access.allows(user, log)) {
        byId.computeIfAbsent(log.file().applicationId(), id -> new ArrayList<>())
            .add(log.attempt());
      }
    }
    List<List<Attempt>> applications = new ArrayList<>(byId.values());
    Collections.reverse(applications);
    return applications;
  }

  @Override
  public List<Attempt> attempts(String applicationId) throws IOException {
    return logsOf(applicationId).stream().map(EventLogs.Log::attempt).toList();
  }

  @Override
  public StatusStore open(String applicationId, OptionalInt attempt) throws IOException {
    return replay(applicationId, attempt).status();
  }

  EventLogs.Replayed replay(String applicationId, OptionalInt attempt) throws IOException {
    List<EventLogs.Log> attempts = logsOf(applicationId);
    int number = attempt.orElse(attempts.size());
    if (number < 1 || number > attempts.size()) {
      throw Refusal.notFound("%s has no attempt %d.".formatted(applicationId, number));
    }
    return logs.replay(attempts.get(number - 1));
  }

  private List<EventLogs.Log> logsOf(String applicationId) throws IOException {
    List<EventLogs.Log> all = logs.of(applicationId);
    if (all.isEmpty()) {
      throw Refusal.notFound(
          "There is no event log of %s. An application leaves one if it has spark.eventLog.enabled, and this server's folder as spark.eventLog.dir."
              .formatted(applicationId));
    }
    List<EventLogs.Log> allowed = all.stream().filter(log -> access.allows(user, log)).toList();
    if (allowed.isEmpty()) {
      throw Viewers.refusal(user);
    }
    return allowed;
  }
}
