package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.function.Mapper;
import dev.spindle.core.task.Accumulable;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever the user's code does, its job ends, and the next job has the context's one slot. */
class UnrulyCodeTest {
  private static final class Unreadable implements Serializable {
    @SuppressWarnings("UnusedVariable") // Serialization fixes the signature.
    private void readObject(ObjectInputStream in) throws InvalidObjectException {
      throw new InvalidObjectException("cannot be read back");
    }
  }

  private static final class Unmergeable extends Accumulable {
    @Override
    protected Accumulable emptyCopy() {
      return new Unmergeable();
    }

    @Override
    protected void mergeCopy(Accumulable copy) {
      throw new IllegalStateException("cannot be merged");
    }
  }

  @TempDir Path folder;
  private TestDriver test;

  @BeforeEach
  void start() {
    test = new TestDriver(folder, "local");
  }

  @AfterEach
  void nextJobIsUnharmed() {
    try {
      assertThat(test.collect(test.range(1, 1).map(n -> Thread.currentThread().isInterrupted())))
          .containsExactly(false);
    } finally {
      test.close();
    }
  }

  @Test
  void functionThatCannotBeDeserializedFailsItsJob() {
    Unreadable captured = new Unreadable();

    assertFails(n -> Objects.nonNull(captured), "cannot be read back");
  }

  @Test
  void resultThatCannotBeSerializedFailsItsJob() {
    assertFails(n -> Thread.currentThread(), "java.lang.Thread");
  }

  @Test
  void resultThatCannotBeDeserializedFailsItsJob() {
    assertFails(n -> new Unreadable(), "cannot be read back");
  }

  @Test
  void accumulatorThatCannotBeMergedFailsItsJob() {
    Unmergeable accumulator = new Unmergeable();
    test.driver.accumulators().register(accumulator);

    assertFails(n -> accumulator.accumulatorId().isPresent(), "cannot be merged");
  }

  @Test
  void taskThatFailsWithItsInterruptSetIsStillReported() {
    assertFails(
        n -> {
          Thread.currentThread().interrupt();
          throw new IllegalStateException("kept its interrupt");
        },
        "kept its interrupt");
  }

  @Test
  void interruptThatATaskKeepsDoesNotReachItsCleanUp() {
    List<Boolean> results =
        test.driver.runJob(
            test.range(1, 1),
            (records, task) -> {
              task.listeners().closeAtEnd(() -> Thread.sleep(1));
              Thread.currentThread().interrupt();
              return true;
            });

    assertThat(results).containsExactly(true);
  }

  private void assertFails(Mapper<Integer, Object> function, String cause) {
    assertThatThrownBy(() -> test.collect(test.range(1, 1).map(function)))
        .hasStackTraceContaining(cause);
  }
}
