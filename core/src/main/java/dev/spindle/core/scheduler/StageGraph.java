package dev.spindle.core.scheduler;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The stages that active jobs need. A finished shuffle gets a stage only if it must run again. */
final class StageGraph {
  private record Visit(ShuffleDefinition shuffle, Iterator<ShuffleDefinition> inputs) {}

  private final MapOutputTracker tracker;
  private final Reporter reporter;
  private final Map<Integer, ShuffleMapStage> byShuffleId = new HashMap<>();
  private final Set<Stage> stages = new LinkedHashSet<>();
  private int nextStageId;

  StageGraph(MapOutputTracker tracker, Reporter reporter) {
    this.tracker = tracker;
    this.reporter = reporter;
  }

  Collection<Stage> stages() {
    return stages;
  }

  ResultStage plan(Job job, JobRequest request) {
    enlist(job, request.stage().requiredInputs());
    ResultStage stage = new ResultStage(nextStageId++, request.stage(), request.partitions());
    join(job, stage);
    return stage;
  }

  /** Makes a stage wait for those of its inputs that are incomplete. */
  void awaitMissingInputs(Stage stage) {
    List<ShuffleDefinition> missing = stage.requiredInputs();
    stage.shufflesInUse.clear();
    missing.forEach(input -> stage.shufflesInUse.add(input.shuffleId()));
    missing.removeIf(input -> tracker.outputsOf(input).isComplete());
    if (missing.isEmpty()) {
      return;
    }
    for (Job job : stage.jobs) {
      enlist(job, missing);
    }
    for (ShuffleDefinition input : missing) {
      ShuffleMapStage parent = requireNonNull(byShuffleId.get(input.shuffleId()));
      stage.awaited.add(parent);
      parent.waiters.add(stage);
    }
  }

  /** Takes a job off its stages, and returns those that no other job needs. */
  List<Stage> release(Job job) {
    List<Stage> dropped = new ArrayList<>();
    for (Stage stage : job.stages) {
      stage.jobs.remove(job);
      if (!stage.isNeeded()) {
        dropped.add(stage);
        stages.remove(stage);
        if (stage instanceof ShuffleMapStage mapStage) {
          byShuffleId.remove(mapStage.outputs.shuffleId);
        }
      }
    }
    return dropped;
  }

  /** Adds a job to the stages behind some shuffles, depth first so that parents get lower ids. */
  private void enlist(Job job, List<ShuffleDefinition> shuffles) {
    Deque<Visit> path = new ArrayDeque<>();
    Iterator<ShuffleDefinition> roots = shuffles.iterator();
    while (roots.hasNext() || !path.isEmpty()) {
      Iterator<ShuffleDefinition> next = path.isEmpty() ? roots : path.element().inputs();
      if (!next.hasNext()) {
        join(job, stageFor(path.pop().shuffle()));
        continue;
      }
      ShuffleDefinition shuffle = next.next();
      ShuffleMapStage known = byShuffleId.get(shuffle.shuffleId());
      // A finished stage of another active job is joined too: it holds accumulator updates.
      if (known != null && !known.jobs.contains(job)) {
        path.push(new Visit(shuffle, known.requiredInputs().iterator()));
      } else if (known == null && !tracker.outputsOf(shuffle).isComplete()) {
        path.push(new Visit(shuffle, shuffle.mapStage().requiredInputs().iterator()));
      }
    }
  }

  private ShuffleMapStage stageFor(ShuffleDefinition shuffle) {
    return byShuffleId.computeIfAbsent(
        shuffle.shuffleId(),
        id -> new ShuffleMapStage(nextStageId++, shuffle.mapStage(), tracker.outputsOf(shuffle)));
  }

  private void join(Job job, Stage stage) {
    stages.add(stage);
    stage.jobs.add(job);
    job.stages.add(stage);
    reporter.stagePlanned(job, stage);
  }
}
