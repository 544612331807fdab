package dev.spindle.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.CharBuffer;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class FingerprintTest {
  /** Neither serializable nor equal to its like. */
  private static final class Holder {
    final Object lock = new Object();
    final List<Object> parts = new ArrayList<>();

    Holder(Object part) {
      parts.add(part);
      parts.add(lock);
      parts.add(this);
    }
  }

  @Test
  void followsWhatAValueHoldsAndNotWhichObjectItIs() {
    List<IntFunction<Object>> shapes =
        List.of(
            n -> n,
            n -> "row " + n,
            n -> CharBuffer.wrap("row " + n),
            n -> new double[] {0, n},
            n -> new Tuple2<>("key", new UUID(1, n)),
            n -> Optional.of(Instant.ofEpochMilli(n)),
            n -> Map.of("key", List.of(n)),
            n -> Set.of(DayOfWeek.of(n)),
            Holder::new);

    assertThat(shapes)
        .allSatisfy(
            shape ->
                assertThat(of(shape.apply(1)))
                    .isEqualTo(of(shape.apply(1)))
                    .isNotEqualTo(of(shape.apply(2))));
  }

  @Test
  void orderCountsInAListAndNotInASet() {
    assertThat(of(List.of(1, 2))).isNotEqualTo(of(List.of(2, 1)));
    assertThat(of(new LinkedHashSet<>(List.of(1, 2))))
        .isEqualTo(of(new LinkedHashSet<>(List.of(2, 1))));
  }

  private static long of(Object value) {
    Fingerprint fingerprint = new Fingerprint();
    fingerprint.add(value);
    return fingerprint.value();
  }
}
