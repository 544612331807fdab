package dev.spindle.core.event;

import dev.spindle.core.cluster.ExecutorId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The events that one listener has yet to see, in bounded memory. Not thread-safe.
 *
 * <p>Past {@link #FOLD_AT}, tasks are added up into {@link Event.TasksFolded}, so that totals stay
 * exact. A task is folded whole or not at all. Only a listener that is stuck gets as far as {@link
 * #DROP_AT}.
 */
final class Backlog {
  static final int FOLD_AT = 100_000;
  static final int DROP_AT = 3 * FOLD_AT;

  private static final Logger LOG = LogManager.getLogger(Backlog.class);

  private record Place(int stageId, int stageAttempt, ExecutorId executor) {}

  private List<Event> events = new ArrayList<>();
  private final Map<Place, Tally> folds = new LinkedHashMap<>();
  private final Set<Long> foldedStarts = new HashSet<>();
  private boolean dropped;

  static boolean isOfATask(Event event) {
    return event instanceof Event.TaskStarted
        || event instanceof Event.TaskEnded
        || event instanceof Event.BlockUpdated;
  }

  void add(Event event) {
    if (event instanceof Event.TaskStarted started && events.size() >= FOLD_AT) {
      foldedStarts.add(started.task().taskId());
    } else if (event instanceof Event.TaskEnded ended
        && !foldedStarts.isEmpty()
        && foldedStarts.remove(ended.task().taskId())) {
      Event.TaskInfo task = ended.task();
      Place place = new Place(task.stageId(), task.stageAttempt(), task.executor());
      folds.computeIfAbsent(place, unused -> new Tally()).add(ended);
    } else {
      if (!isOfATask(event)) {
        closeFolds();
      }
      append(event);
    }
  }

  boolean isEmpty() {
    return events.isEmpty() && folds.isEmpty();
  }

  List<Event> take() {
    closeFolds();
    List<Event> taken = events;
    events = new ArrayList<>();
    return taken;
  }

  private void closeFolds() {
    if (!folds.isEmpty()) {
      folds.forEach(
          (place, tally) ->
              append(tally.asEvent(place.stageId(), place.stageAttempt(), place.executor())));
      folds.clear();
    }
  }

  private void append(Event event) {
    if (events.size() < DROP_AT || event instanceof Event.ApplicationEnded) {
      events.add(event);
    } else if (!dropped) {
      dropped = true;
      LOG.warn("A listener is stuck with {} events unseen, and misses later ones.", DROP_AT);
    }
  }
}
