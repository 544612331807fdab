package dev.spindle.core.scheduler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** An active job. */
final class Job {
  final int id;
  final Map<String, String> properties;
  final CompletableFuture<JobOutcome> outcome;

  /** Those it needed at any time, parents first. */
  final List<Stage> stages = new ArrayList<>();

  /** How often it went back because a cached RDD had changed, by the id of that. */
  final Map<Integer, Integer> cacheRollbacks = new HashMap<>();

  Job(int id, Map<String, String> properties, CompletableFuture<JobOutcome> outcome) {
    this.id = id;
    this.properties = properties;
    this.outcome = outcome;
  }

  Optional<ResultStage> resultStage() {
    return stages.stream()
        .filter(ResultStage.class::isInstance)
        .map(ResultStage.class::cast)
        .findFirst();
  }

  boolean isWaitingFor(int stageId) {
    return stages.stream().anyMatch(stage -> stage.id == stageId && !stage.isComplete());
  }

  boolean interruptsTasks() {
    return Boolean.parseBoolean(properties.get(JobRequest.INTERRUPT_ON_CANCEL));
  }
}
