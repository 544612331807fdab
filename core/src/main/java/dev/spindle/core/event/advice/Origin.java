package dev.spindle.core.event.advice;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.StageStatus;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Where a stage's partitions come from.
 *
 * @param ofQuery whether a query's plan chose them, so that the line is only the query's action and
 *     has no argument to change
 */
record Origin(String line, boolean isShuffle, boolean ofQuery) {
  private static final int MOST_LINES = 3;

  /**
   * What gave the stage its number of partitions: a read, a shuffle, or a step such as coalesce.
   */
  static Origin ofPartitions(StageStatus stage) {
    if (stage.rdds().isEmpty()) {
      return new Origin(stage.name(), false, false);
    }
    Map<Integer, Event.RddInfo> byId = Run.rddsById(stage);
    Event.RddInfo rdd = stage.rdds().get(stage.rdds().size() - 1);
    while (rdd.shuffleParentIds().isEmpty() && !rdd.parentIds().isEmpty()) {
      Event.RddInfo parent = byId.get(rdd.parentIds().get(0));
      if (parent == null || parent.partitionCount() != rdd.partitionCount()) {
        break;
      }
      rdd = parent;
    }
    return new Origin(Words.line(rdd), stage.tasks().shuffleReadBytes() > 0, rdd.ofQuery());
  }

  /**
   * The shuffles that a good part of what was fetched can have come from. Tasks count all of their
   * shuffles together, but one that is too small as a whole is not to blame.
   *
   * @param written the map side's measure of {@code fetched}
   */
  static Origin ofFetched(long fetched, Metric written, StageStatus stage, Run run) {
    List<Event.RddInfo> readers =
        stage.rdds().stream().filter(rdd -> !rdd.shuffleParentIds().isEmpty()).toList();
    List<Event.RddInfo> large =
        readers.stream().filter(rdd -> mayHaveFetched(rdd, fetched / 3, written, run)).toList();
    List<Event.RddInfo> blamed = large.isEmpty() ? readers : large;
    if (blamed.isEmpty()) {
      return new Origin(stage.name(), true, false);
    }
    return new Origin(
        blamed.stream()
            .map(Words::line)
            .distinct()
            .limit(MOST_LINES)
            .collect(Collectors.joining(" and ")),
        true,
        blamed.stream().anyMatch(Event.RddInfo::ofQuery));
  }

  private static boolean mayHaveFetched(
      Event.RddInfo reader, long amount, Metric written, Run run) {
    List<StageStatus> writers =
        run.stages.stream()
            .filter(
                stage ->
                    !stage.rdds().isEmpty()
                        && reader
                            .shuffleParentIds()
                            .contains(stage.rdds().get(stage.rdds().size() - 1).id()))
            .toList();
    return writers.size() < reader.shuffleParentIds().size()
        || writers.stream().mapToLong(stage -> stage.tasks().get(written)).sum() >= amount;
  }
}
