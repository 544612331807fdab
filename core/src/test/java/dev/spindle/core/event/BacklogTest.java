package dev.spindle.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.status.StatusStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BacklogTest {
  @Test
  void stuckListenerStallsNobodyAndEndsWithExactTotals() {
    CompletableFuture<Void> released = new CompletableFuture<>();
    StatusStore live = new StatusStore();
    StatusStore late = new StatusStore();
    AtomicLong seen = new AtomicLong();
    int tasks = 3 * Backlog.FOLD_AT;
    try (EventBus bus = new EventBus()) {
      bus.addListener(live);
      bus.addListener(
          event -> {
            released.join();
            seen.incrementAndGet();
            late.onEvent(event);
          });
      Story story = new Story(bus::post).executor(1, 2).begin(0, tasks);
      Event.TaskInfo longRunning = story.start(0, 0);
      for (int partition = 1; partition < tasks; partition++) {
        story.succeed(0, partition, 3, partition);
      }
      story.fail(0, "boom");
      story.post(
          new Event.TaskEnded(
              2000, 1000, longRunning, Event.Ending.SUCCEEDED, new TaskMetrics(), null));
      story.end(0);
      released.complete(null);
    }

    assertThat(seen.get()).isLessThan(2L * Backlog.FOLD_AT + 100);
    assertThat(live.application().tasks().succeeded()).isEqualTo(tasks);
    assertThat(late.application().tasks()).isEqualTo(live.application().tasks());
    assertThat(late.stages()).isEqualTo(live.stages());
    assertThat(late.jobs()).isEqualTo(live.jobs());
    assertThat(late.executors()).isEqualTo(live.executors());
  }

  @Test
  void eventsThatCannotBeFoldedHaveALimitTooButTheEndArrives() {
    Backlog backlog = new Backlog();
    for (int i = 0; i < Backlog.DROP_AT + 10; i++) {
      backlog.add(new Event.RddUnpersisted(i));
    }
    backlog.add(new Event.ApplicationEnded(1));

    assertThat(backlog.take()).hasSize(Backlog.DROP_AT + 1).endsWith(new Event.ApplicationEnded(1));
  }
}
