package dev.spindle.ui.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spindle.core.settings.Compatibility;
import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import dev.spindle.ui.http.Reply;
import dev.spindle.ui.http.Site;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Answers what follows {@code /api}. */
public record RestApi(Catalog catalog) implements Site {
  private static final long NO_END = -1;

  @Override
  public Reply answer(Call call) throws IOException {
    if (call.shape().equals("v1/version")) {
      return Reply.json(Map.of("spark", Compatibility.API_VERSION));
    }
    if (!call.head().equals("v1") || !call.rest().head().equals("applications")) {
      throw Refusal.noSuchPage();
    }
    String id = call.rest().rest().head();
    Call within = call.rest().rest().rest();
    if (id.isEmpty()) {
      return Reply.json(applications(call));
    }
    if (within.head().isEmpty()) {
      return Reply.json(application(catalog.attempts(id)));
    }
    return Reply.json(
        within.startsWithNumber()
            ? new ApplicationApi(catalog.open(id, OptionalInt.of(within.number(0))))
                .answer(within.rest())
            : new ApplicationApi(catalog.open(id, OptionalInt.empty())).answer(within));
  }

  private List<ObjectNode> applications(Call call) throws IOException {
    List<String> states = call.choices("status", "COMPLETED", "RUNNING");
    Predicate<Attempt> inState =
        attempt -> states.contains(attempt.endTime() == 0 ? "RUNNING" : "COMPLETED");
    LongPredicate started = between(call, "minDate", "maxDate");
    LongPredicate ended = between(call, "minEndDate", "maxEndDate");
    Predicate<Attempt> inTime =
        attempt ->
            started.test(attempt.startTime())
                && ended.test(attempt.endTime() == 0 ? Long.MAX_VALUE : attempt.endTime());
    return catalog.applications().stream()
        .filter(attempts -> inState.test(attempts.get(attempts.size() - 1)))
        .filter(attempts -> attempts.stream().anyMatch(inTime))
        .limit(call.count("limit", Integer.MAX_VALUE))
        .map(RestApi::application)
        .toList();
  }

  private static LongPredicate between(Call call, String from, String to) {
    long earliest = call.parameter(from).map(RestApi::parseTime).orElse(Long.MIN_VALUE);
    long latest = call.parameter(to).map(RestApi::parseTime).orElse(Long.MAX_VALUE);
    return time -> time >= earliest && time <= latest;
  }

  private static long parseTime(String text) {
    try {
      Instant time =
          text.contains("T")
              ? Nodes.TIME.parse(text, Instant::from)
              : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
      return time.toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw Refusal.badRequest(
          "'%s' is not a time such as 2027-01-31 or 2027-01-31T16:42:00.000GMT.".formatted(text));
    }
  }

  private static ObjectNode application(List<Attempt> attempts) {
    Attempt latest = attempts.get(attempts.size() - 1);
    ObjectNode node = Nodes.object().put("id", latest.applicationId()).put("name", latest.name());
    ArrayNode newestFirst = node.putArray("attempts");
    for (int number = attempts.size(); number > 0; number--) {
      ObjectNode attempt = newestFirst.addObject();
      if (attempts.size() > 1) {
        attempt.put("attemptId", Integer.toString(number));
      }
      describe(attempts.get(number - 1), attempt);
    }
    return node;
  }

  private static void describe(Attempt attempt, ObjectNode node) {
    boolean completed = attempt.endTime() != 0;
    long end = completed ? attempt.endTime() : NO_END;
    Nodes.putTime(node, "startTime", attempt.startTime());
    Nodes.putTime(node, "endTime", end);
    Nodes.putTime(node, "lastUpdated", attempt.lastUpdated());
    node.put("duration", (completed ? end : attempt.lastUpdated()) - attempt.startTime())
        .put("sparkUser", attempt.user())
        .put("completed", completed)
        .put("appSparkVersion", Compatibility.API_VERSION)
        .put("startTimeEpoch", attempt.startTime())
        .put("endTimeEpoch", end)
        .put("lastUpdatedEpoch", attempt.lastUpdated());
  }
}
