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
import java.util.stream.Stream;

/** Sorts failed tasks by cause. Past a limit all new causes share one group, so counts add up. */
final class FailureGroups {
  static final int LIMIT = 100;
  private static final int MAX_PLACES = 20;
  private static final String OTHERS = "Failures with other causes";
  private static final String CAUSED_BY = "\nCaused by: ";
  private static final String FRAME = "\tat ";

  private final Map<String, Group> byCause = new LinkedHashMap<>();

  void add(Event.TaskEnded task, String stageName) {
    String description = Objects.requireNonNullElse(task.failure(), "No reason was given");
    String cause = causeOf(description);
    boolean fits = byCause.size() < LIMIT || byCause.containsKey(cause);
    String message = fits ? description.lines().findFirst().orElse("") : OTHERS;
    byCause
        .computeIfAbsent(
            fits ? cause : OTHERS,
            key ->
                new Group(
                    message,
                    fits ? userFrameOf(description).orElse(stageName) : "",
                    description,
                    task.time()))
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
    String root = innermost(description);
    String headline = root.lines().findFirst().orElse("");
    Optional<String> frame = frames(root).findFirst();
    return frame.isPresent()
        ? headline.split(":", 2)[0] + " " + frame.get()
        : headline.replaceAll("[0-9]+", "#");
  }

  /** A failure in a query's own operators has none. */
  private static Optional<String> userFrameOf(String description) {
    return frames(innermost(description))
        .findFirst()
        .filter(frame -> !frame.startsWith("dev.spindle."));
  }

  private static String innermost(String description) {
    int inner = description.lastIndexOf(CAUSED_BY);
    return inner < 0 ? description : description.substring(inner + CAUSED_BY.length());
  }

  private static Stream<String> frames(String exception) {
    return exception
        .lines()
        .filter(line -> line.startsWith(FRAME))
        .map(line -> line.substring(FRAME.length()));
  }

  private static final class Group {
    private final String message;
    private final String line;
    private final String description;
    private final long firstTime;
    private final Set<Integer> stageIds = new TreeSet<>();
    private final Set<Integer> executors = new TreeSet<>();
    private long lastTime;
    private long count;

    Group(String message, String line, String description, long firstTime) {
      this.message = message;
      this.line = line;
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
          line,
          description,
          count,
          firstTime,
          lastTime,
          List.copyOf(stageIds),
          List.copyOf(executors));
    }
  }
}
