package dev.spindle.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnifiedMemoryManagerTest {
  private static final long MIB = 1 << 20;

  private final UnifiedMemoryManager manager = new UnifiedMemoryManager(100 * MIB, 0.5, 2);

  private static long takeAll(MemoryLease lease) throws IOException {
    long mebibytes = 0;
    while (lease.tryCover((mebibytes + 1) * MIB)) {
      mebibytes++;
    }
    return mebibytes;
  }

  @Test
  void firstTaskLeavesTheNextItsShare() throws IOException {
    try (TaskMemory first = manager.startTask(bytes -> {})) {
      assertThat(takeAll(first.lease("sort"))).isBetween(50L, 75L);
      try (TaskMemory second = manager.startTask(bytes -> {})) {
        assertThat(takeAll(second.lease("sort"))).isGreaterThanOrEqualTo(25L);
        assertThat(manager.executionUsed()).isLessThanOrEqualTo(100 * MIB);
      }
    }
    assertThat(manager.executionUsed()).isZero();
  }

  @Test
  void executionEvictsTheCacheDownToItsFloorAndNoFurther() throws IOException {
    assertThat(manager.tryReserveStorage(100 * MIB)).isZero();
    manager.adjustEvictable(100 * MIB);
    UnifiedMemoryManager.Evictor evictor =
        bytes -> {
          manager.adjustEvictable(-bytes);
          manager.releaseStorage(bytes);
        };
    try (TaskMemory task = manager.startTask(evictor)) {
      assertThat(takeAll(task.lease("sort"))).isBetween(25L, 38L);
      assertThat(manager.storageUsed())
          .isGreaterThanOrEqualTo(50 * MIB)
          .isEqualTo(100 * MIB - manager.executionUsed());
      assertThat(manager.tryReserveStorage(MIB)).isEqualTo(MIB);
    }
  }

  @Test
  void executionDoesNotCountOnCacheThatIsInUseButIsNeverLeftWithNothing() throws IOException {
    assertThat(manager.tryReserveStorage(80 * MIB)).isZero();
    try (TaskMemory task = manager.startTask(bytes -> {})) {
      assertThat(takeAll(task.lease("sort"))).isBetween(10L, 20L);
    }
    manager.forceStorage(80 * MIB);
    try (TaskMemory task = manager.startTask(bytes -> {})) {
      assertThat(takeAll(task.lease("sort"))).isBetween(5L, 12L);
    }
  }

  @Test
  void spillOnDemandIsNotReentrant() throws IOException {
    try (TaskMemory task = manager.startTask(bytes -> {})) {
      MemoryLease large = task.lease("sort");
      takeAll(large);
      List<Long> takenWhileSpilling = new ArrayList<>();
      large.spillOnDemand(
          () -> {
            try (MemoryLease buffers = task.lease("write buffers")) {
              takenWhileSpilling.add(takeAll(buffers));
            }
            large.close();
            return true;
          });

      assertThat(takeAll(task.lease("group"))).isGreaterThan(50L);
      assertThat(takenWhileSpilling).hasSize(1);
      assertThat(task.holders()).singleElement().asString().startsWith("group ");
    }
  }
}
