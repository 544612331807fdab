package dev.spindle.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.codec.SizeEstimator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SizeTrackerTest {
  private final List<Object> records = new ArrayList<>();
  private int measurements;
  private final SizeTracker tracker =
      new SizeTracker(
          () -> {
            measurements++;
            return records;
          });

  record Document(int id, List<byte[]> parts) {}

  private long add(Object record) {
    records.add(record);
    return tracker.afterUpdates(1, SizeEstimator.bulkOf(record));
  }

  @Test
  void rareLargeRecordsCountAsTheyArrive() {
    long payload = 0;
    for (int id = 1; id <= 100_000; id++) {
      int length = id % 5_000 == 0 ? 1 << 20 : 8;
      payload += length;
      long estimate = add(new Document(id, List.of(new byte[length])));

      if (id % 1_000 == 0) {
        assertThat(estimate).isBetween(payload, 2 * (payload + 100L * id));
      }
    }
  }

  @Test
  void largeObjectThatAllRecordsShareCountsOnceAndIsSeldomMeasured() {
    List<byte[]> shared = List.of(new byte[8 << 20]);
    long estimate = 0;
    for (int id = 0; id < 20_000; id++) {
      estimate = add(new Document(id, shared));
    }

    assertThat(estimate).isBetween(8L << 20, 10L << 20);
    assertThat(measurements).isLessThan(60);
  }
}
