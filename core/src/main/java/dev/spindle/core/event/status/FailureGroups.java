package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Sorts failed tasks by cause. Past a limit all new causes share one group, so counts add up. */
final class FailureGroups {
  static final int LIMIT = 100;
  private static final int MAX_PLACES = 20;
  private static final String OTHERS = "Failures with other causes";

  private final Map<String, Group> byCause = new LinkedHashMap<>();

  void add(Event.TaskEnded task) {
    String description = Objects.requireNonNullElse(task.failure(), "No reason was given");
    String cause = causeOf(description);
    boolean fits = byCause.size() < LIMIT || byCause.containsKey(cause);
    String message = fits ? description.lines().findFirst().orElse("") : OTHERS;
    byCause
        .computeIfAbsent(fits ? cause : OTHERS, key -> new Group(message, description, task.time()))
        .add(task);
  }

  /** The most frequent first. */
  List<FailureGroup> groups() {
    return byCause.values().stream()
        .map(Group::status)
        .sorted(Comparator.comparingLong(FailureGroup::count).reversed())
        .toList();
  }

  /**
   * The innermost exception's class and first frame. A message tends to hold the record at fault,
   * so it only counts where there is no stack, and then without its numbers.
   */
  private static String causeOf(String description) {
    String marker = "\nCaused by: ";
    int inner = description.lastIndexOf(marker);
    String root = inner < 0 ? description : description.substring(inner + marker.length());
    String headline = root.lines().findFirst().orElse("");
    Optional<String> frame = root.lines().filter(line -> line.startsWith("\tat ")).findFirst();
    return frame.isPresent()
        ? headline.split(":", 2)[0] + frame.get()
        : headline.replaceAll("[0-9]+", "#");
  }

  private static final class Group {
    private final String message;
    private final String description;
    private final long firstTime;
    private final Set<Integer> stageIds = new TreeSet<>();
    private final Set<Integer> executors = new TreeSet<>();
    private long lastTime;
    private long count;

    Group(String message, String description, long firstTime) {
      this.message = message;
      this.description = description;
      this.firstTime = firstTime;
    }

    void add(Event.TaskEnded task) {
      count++;
      lastTime = task.time();
      if (stageIds.size() < MAX_PLACES) {
        stageIds.add(task.task().stageId());
      }
      if (executors.size() < MAX_PLACES) {
        executors.add(task.task().executor().number());
      }
    }

    FailureGroup status() {
      return new FailureGroup(
          message,
          description,
          count,
          firstTime,
          lastTime,
          List.copyOf(stageIds),
          List.copyOf(executors));
    }
  }
}
