package dev.spindle.core.event.advice;

import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StatusStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Applies every rule to what a store holds. A finding becomes advice only if it concerns a tenth of
 * the application's work, so that a healthy application gets none.
 */
public final class Advisor {
  private static final int MOST_OF_A_KIND = 3;

  private Advisor() {}

  /** As of the latest event. */
  public static List<Advice> advise(StatusStore store) {
    return advise(store, store.application().lastEventTime());
  }

  /**
   * By kind, and within a kind the most costly first. What has not ended lasts until {@code now}.
   */
  public static List<Advice> advise(StatusStore store, long now) {
    Run run = new Run(store, now);
    List<Finding> findings = new ArrayList<>();
    for (StageDetail stage : run.stagesThatMatter()) {
      SkewRule.check(stage, run).or(() -> StragglerRule.check(stage, run)).ifPresent(findings::add);
      MemoryRules.spill(stage, run).ifPresent(findings::add);
      MemoryRules.collection(stage, run).ifPresent(findings::add);
      PartitionRules.tooFew(stage, run).ifPresent(findings::add);
      PartitionRules.tooMany(stage, run).ifPresent(findings::add);
      findings.addAll(SerializerRule.check(stage, run));
    }
    findings.addAll(RecomputationRule.check(run));
    if (findings.stream().noneMatch(found -> found.advice().kind() == Advice.Kind.GC_PRESSURE)) {
      MemoryRules.unused(run).ifPresent(findings::add);
    }
    return choose(findings, run);
  }

  private static List<Advice> choose(List<Finding> findings, Run run) {
    Map<Advice.Kind, Map<String, List<Finding>>> grouped = new TreeMap<>();
    for (Finding finding : findings) {
      grouped
          .computeIfAbsent(finding.advice().kind(), kind -> new LinkedHashMap<>())
          .computeIfAbsent(finding.subject(), subject -> new ArrayList<>())
          .add(finding);
    }
    return grouped.values().stream()
        .flatMap(
            bySubject ->
                bySubject.values().stream()
                    .map(Finding::merge)
                    .filter(
                        merged ->
                            merged.millis() >= merged.leastMillis()
                                && run.isATenth(merged.millis()))
                    .sorted(Comparator.comparingLong(Finding::millis).reversed())
                    .limit(MOST_OF_A_KIND))
        .map(Finding::advice)
        .toList();
  }
}
