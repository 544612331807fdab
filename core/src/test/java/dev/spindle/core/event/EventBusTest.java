package dev.spindle.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventBusTest {
  private final EventBus bus = new EventBus();
  private final List<Event> seen = Collections.synchronizedList(new ArrayList<>());

  @Test
  void closingWaitsForEveryEventInOrder() {
    bus.addListener(seen::add);
    List<Event> events = IntStream.range(0, 1000).mapToObj(EventBusTest::event).toList();

    events.forEach(bus::post);
    bus.close();

    assertThat(seen).isEqualTo(events);
  }

  @Test
  void listenerThatThrowsStillGetsLaterEvents() {
    bus.addListener(
        new EventListener() {
          @Override
          public boolean runsInline() {
            return true;
          }

          @Override
          public void onEvent(Event event) {
            seen.add(event);
            throw new IllegalStateException();
          }
        });

    bus.post(event(0));
    bus.post(event(1));

    assertThat(seen).containsExactly(event(0), event(1));
  }

  private static Event event(int jobId) {
    return new Event.JobEnded(0, jobId, Event.Ending.SUCCEEDED, null);
  }
}
