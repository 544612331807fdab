package dev.spindle.core.scheduler;

import java.util.HashMap;
import java.util.Map;

/** Lets one task at a time commit a partition's output, whichever stage attempt it belongs to. */
final class OutputCommitCoordinator {
  private record Key(int stageId, int partition) {
    Key(TaskAttempt task) {
      this(task.info.stageId(), task.partition());
    }
  }

  private final Map<Key, TaskAttempt> holders = new HashMap<>();

  /** For a live task. One that was told to end, or whose partition is done, is refused. */
  boolean grant(TaskAttempt task) {
    if (task.killed || task.stageAttempt().stage.isDone(task.partition())) {
      return false;
    }
    return holders.computeIfAbsent(new Key(task), key -> task).equals(task);
  }

  /** For a task that has ended. Returns whether another task holds its partition's permit. */
  boolean release(TaskAttempt task) {
    Key key = new Key(task);
    return !holders.remove(key, task) && holders.containsKey(key);
  }
}
