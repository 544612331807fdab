package dev.spindle.core.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tasks between shuffles. A stage lives while any job needs it. */
abstract sealed class Stage permits ShuffleMapStage, ResultStage {
  final int id;
  final String name;
  final StageDefinition definition;
  final List<ShuffleDefinition> inputs;

  /** The first gives the stage its priority and properties. */
  final TreeSet<Job> jobs = new TreeSet<>(Comparator.comparingInt(job -> job.id));

  /** The parents that must finish before the next attempt. */
  final Set<ShuffleMapStage> awaited = new LinkedHashSet<>();

  /** The current attempt, and earlier ones whose tasks still run. */
  final List<StageAttempt> attempts = new ArrayList<>();

  /** The RDDs that its tasks computed and cached, whose accumulator updates it therefore holds. */
  final Set<Integer> computedRddIds = new HashSet<>();

  /** The cached RDDs that its tasks may have read. */
  final Set<Integer> cachedRddIds = new HashSet<>();

  /** The inputs that its tasks are known to read, as against those that lie behind a cache. */
  final Set<Integer> shufflesInUse = new HashSet<>();

  final FetchFailures fetchFailures = new FetchFailures();

  /** The one attempt that may launch tasks. */
  @Nullable StageAttempt current;

  private final Set<Integer> shufflesFoundNeeded = new HashSet<>();
  private int attemptCount;

  Stage(int id, StageDefinition definition) {
    this.id = id;
    this.name = definition.name();
    this.definition = definition;
    this.inputs = definition.inputs();
  }

  abstract int taskCount();

  abstract boolean isComplete();

  abstract boolean isDone(int partition);

  abstract int[] missingPartitions();

  /** Removes and returns the accumulator updates that no job's outcome has carried yet. */
  abstract List<byte[]> takeUpdates();

  /** Forgets what its tasks have sent, as it came from input that has since changed. */
  abstract void discardResults();

  boolean isNeeded() {
    return !jobs.isEmpty();
  }

  int nextAttemptNumber() {
    return attemptCount++;
  }

  /** Stops skipping an input, as the cache in front of it had a hole. True the first time. */
  boolean require(int shuffleId) {
    return shufflesFoundNeeded.add(shuffleId);
  }

  List<ShuffleDefinition> requiredInputs() {
    List<ShuffleDefinition> required = new ArrayList<>(definition.requiredInputs());
    for (ShuffleDefinition input : inputs) {
      if (shufflesFoundNeeded.contains(input.shuffleId())) {
        required.add(input);
      }
    }
    return required;
  }

  boolean readsAny(Set<Integer> shuffleIds) {
    return inputs.stream().anyMatch(input -> shuffleIds.contains(input.shuffleId()));
  }

  void stopWaiting() {
    awaited.forEach(parent -> parent.waiters.remove(this));
    awaited.clear();
  }

  @Override
  public String toString() {
    return "Stage " + id + " (" + name + ")";
  }
}
