package dev.spindle.ui.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.QueryStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.ui.http.Reply;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryViewTest {
  private static final Event.PlanNode SCAN = new Event.PlanNode(0, "Scan", "", List.of());

  @Test
  void planThousandsDeepIsServed() throws IOException {
    Event.PlanNode plan = SCAN;
    for (int id = 1; id <= 5000; id++) {
      plan = new Event.PlanNode(id, "Filter", "", List.of(plan));
    }

    byte[] json = Reply.json(QueryView.operators(query(plan, List.of(1)))).body();

    assertThat(new String(json, StandardCharsets.UTF_8))
        .endsWith("\"depth\":5000,\"inputs\":[],\"rows\":0}]");
  }

  @Test
  void queryThatRanNoJobDoesNotClaimToHaveNoRows() {
    assertThat(QueryView.summary(query(SCAN, List.of())).rows()).isNull();
  }

  private static QueryStatus query(Event.PlanNode plan, List<Integer> jobIds) {
    return new QueryStatus(0, "", State.SUCCEEDED, 1, 2, null, plan, Map.of(0, 0L), jobIds);
  }
}
