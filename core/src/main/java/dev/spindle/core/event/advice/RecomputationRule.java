package dev.spindle.core.event.advice;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.Times;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.StageStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An RDD that is not cached, and that a second stage computed again. */
final class RecomputationRule {
  private static final long LEAST_MILLIS = 500;

  /** These run a job of their own over their input, which is mostly cheaper than caching it. */
  private static final Set<String> LOOKS_AHEAD =
      Set.of("sortByKey", "sortBy", "zipWithIndex", "takeSample", "<init>");

  private final Run run;
  private final Map<Integer, StageStatus> firstComputedIn = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  private RecomputationRule(Run run) {
    this.run = run;
  }

  static List<Finding> check(Run run) {
    RecomputationRule rule = new RecomputationRule(run);
    for (StageStatus stage : run.stages) {
      if (stage.attempt() == 0 && Run.ranWhole(stage) && !rule.onlyLooksAhead(stage)) {
        rule.walk(stage);
      }
    }
    return rule.findings;
  }

  private boolean onlyLooksAhead(StageStatus stage) {
    return LOOKS_AHEAD.contains(stage.name().split(" ", 2)[0])
        && stage.tasks().get(Metric.SHUFFLE_WRITTEN_BYTES) == 0;
  }

  /** From the stage's result back to the first RDDs that an earlier stage had too. */
  private void walk(StageStatus stage) {
    Map<Integer, Event.RddInfo> byId = Run.rddsById(stage);
    Deque<Integer> waiting = new ArrayDeque<>(List.of(Collections.max(byId.keySet())));
    Set<Integer> seen = new HashSet<>(waiting);
    while (!waiting.isEmpty()) {
      Event.RddInfo rdd = byId.get(waiting.pop());
      if (rdd == null) {
        continue;
      }
      StageStatus first = firstComputedIn.putIfAbsent(rdd.id(), stage);
      // A query's own RDDs are not the user's to cache, though those that it reads are.
      if (first == null || (rdd.ofQuery() && rdd.storageLevel() == null)) {
        rdd.parentIds().stream().filter(seen::add).forEach(waiting::push);
      } else if (rdd.storageLevel() == null && isMoreThanARead(rdd, byId)) {
        findings.add(describe(rdd, first, stage));
      }
    }
  }

  /** One call, such as textFile or join, may make several RDDs. */
  private static boolean isMoreThanARead(Event.RddInfo rdd, Map<Integer, Event.RddInfo> byId) {
    for (int parentId : rdd.parentIds()) {
      Event.RddInfo parent = byId.get(parentId);
      boolean sameCall = parent != null && Words.line(parent).equals(Words.line(rdd));
      if (!sameCall || isMoreThanARead(requireNonNull(parent), byId)) {
        return true;
      }
    }
    return false;
  }

  private Finding describe(Event.RddInfo rdd, StageStatus first, StageStatus again) {
    // What one step costs is not measured, but it is no more than the shorter of the two stages.
    long millis = Math.min(run.duration(first), run.duration(again));
    String line = Words.line(rdd);
    String name = rdd.name() == null ? "The RDD of " + line : "The RDD '" + rdd.name() + "'";
    String finding =
        "It was computed in %s and again in %s, which cost up to %s."
            .formatted(nameOf(first, line), nameOf(again, line), Times.format(millis));
    String remedy =
        "Call cache() on the result of " + line + ", and unpersist() after its last use.";
    return new Finding(
        line,
        millis,
        LEAST_MILLIS,
        new Advice(
            Advice.Kind.RECOMPUTED_RDD,
            name + " was computed more than once",
            finding,
            remedy,
            again.stageId(),
            line,
            null));
  }

  private static String nameOf(StageStatus stage, String rddLine) {
    return "stage "
        + stage.stageId()
        + (stage.name().equals(rddLine) ? "" : " (" + stage.name() + ")");
  }
}
