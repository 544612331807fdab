package dev.spindle.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.TaskMetrics;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StatusStoreTest {
  private final StatusStore store = new StatusStore();

  @Test
  void historyIsBoundedButKeepsWhatIsActive() {
    int last = 2 * StatusStore.HISTORY;
    for (int id = 0; id <= last; id++) {
      store.onEvent(new Event.JobStarted(0, id, "count", null, Set.of()));
      store.onEvent(new Event.StageStarted(0, id, 0, "count", 1));
      if (id > 0) {
        store.onEvent(new Event.StageEnded(0, id, 0, Event.Ending.STOPPED));
        store.onEvent(new Event.JobEnded(0, id, Event.Ending.STOPPED));
      }
    }

    assertThat(store.jobIdsForGroup(null))
        .hasSize(StatusStore.HISTORY + 1)
        .startsWith(last)
        .endsWith(0);
    assertThat(store.jobIdsForGroup("other")).isEmpty();
    assertThat(store.activeJobIds()).containsExactly(0);
    assertThat(store.activeStageIds()).containsExactly(0);
    assertThat(store.stage(1)).isEmpty();
    assertThat(store.job(last).orElseThrow().state()).isEqualTo(StatusStore.JobState.FAILED);
  }

  @Test
  void stageShowsOnlyTheTasksOfItsLatestAttempt() {
    Event.TaskInfo old = new Event.TaskInfo(0, 3, 0, 0, new ExecutorId(1));
    store.onEvent(new Event.StageStarted(10, 3, 0, "sum", 2));
    store.onEvent(new Event.TaskStarted(11, old));
    store.onEvent(new Event.StageEnded(12, 3, 0, Event.Ending.FAILED));
    store.onEvent(new Event.StageStarted(13, 3, 1, "sum", 1));

    store.onEvent(new Event.TaskEnded(14, old, Event.Ending.FAILED, new TaskMetrics()));

    assertThat(store.stage(3)).contains(new StatusStore.StageStatus(3, 1, 13, "sum", 1, 0, 0, 0));
  }
}
