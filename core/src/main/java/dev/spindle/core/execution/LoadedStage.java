package dev.spindle.core.execution;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.StagePlan;
import dev.spindle.core.task.Accumulable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stage attempt on an executor. The first task to need it unpacks what all its tasks share.
 * Thread-safe.
 */
final class LoadedStage {
  private final byte[] bytes;
  private final AddedFiles files;
  private @Nullable StageCode code;
  private @Nullable List<Object> shared;

  LoadedStage(byte[] bytes, AddedFiles files) {
    this.bytes = bytes;
    this.files = files;
  }

  synchronized StageCode code() throws IOException {
    if (code == null) {
      StageCode unpacked = (StageCode) JavaSerialization.deserialize(bytes, files);
      files.fetchMissing(unpacked.files());
      code = unpacked;
    }
    return code;
  }

  /** Returns a task's own copy of the plan, and adds the accumulators in it to a list. */
  StagePlan newPlan(List<Accumulable> accumulators) throws IOException {
    List<Object> sharedObjects = shared();
    return (StagePlan)
        JavaSerialization.deserialize(
            code().plan(),
            files,
            object -> {
              if (object instanceof Accumulable accumulator) {
                accumulators.add(accumulator);
              }
              return object instanceof StageCode.Placeholder placeholder
                  ? sharedObjects.get(placeholder.index())
                  : object;
            });
  }

  private synchronized List<Object> shared() throws IOException {
    if (shared == null) {
      byte[] sharedBytes = code().shared();
      shared =
          sharedBytes.length == 0
              ? List.of()
              : Unchecked.<List<Object>>cast(JavaSerialization.deserialize(sharedBytes, files));
    }
    return shared;
  }
}
