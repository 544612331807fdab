package dev.spindle.sandbox.chaos;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** One thing to break, and when: as the task of a step and partition of the job runs. */
record Fault(Kind kind, int step, int partition, long seed) {
  static final int STEPS = 5;
  static final int PARTITIONS = 4;

  /** What is broken. */
  enum Kind {
    KILL_EXECUTOR(3),
    FREEZE_EXECUTOR(3),
    STOP_NODE(2),
    KILL_MASTER(3),
    DELETE_SHUFFLE_FILES(3),
    CORRUPT_SHUFFLE_FILES(3),
    RESTART_RESOURCE_MANAGER(1);

    /** Those that hit every application on the cluster are drawn less often. */
    private final int weight;

    Kind(int weight) {
      this.weight = weight;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Draws one to three faults, each for another step, in the order of the steps. */
  static List<Fault> draw(Random random) {
    List<Kind> kinds =
        Arrays.stream(Kind.values())
            .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
            .toList();
    int count = 1 + random.nextInt(3);
    Map<Integer, Fault> byStep = new TreeMap<>();
    while (byStep.size() < count) {
      Kind kind = kinds.get(random.nextInt(kinds.size()));
      boolean needsFiles = kind == Kind.DELETE_SHUFFLE_FILES || kind == Kind.CORRUPT_SHUFFLE_FILES;
      int step = random.nextInt(needsFiles ? 1 : 0, STEPS);
      byStep.putIfAbsent(
          step, new Fault(kind, step, random.nextInt(PARTITIONS), random.nextLong()));
    }
    return List.copyOf(byStep.values());
  }

  /** How the job names the task. */
  String task() {
    return step + "-" + partition;
  }

  @Override
  public String toString() {
    return kind + "@" + task();
  }
}
