package dev.spindle.yarn.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.NodeId;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DemandsTest {
  @Test
  void aDemandArrivesUnchangedAndNoneDiffersFromZero() {
    ExecutorDemand full =
        new ExecutorDemand(
            OptionalInt.of(0), Set.of(new NodeId("a", 1)), Map.of("b", 2), Set.of("c"));

    assertThat(List.of(full, ExecutorDemand.NONE))
        .allSatisfy(
            demand -> assertThat(Demands.fromWire(Demands.toWire(demand))).isEqualTo(demand));
  }
}
