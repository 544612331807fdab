package dev.spindle.core.execution;

import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.lineage.StagePlan;
import dev.spindle.core.task.Accumulable;
import dev.spindle.core.task.SharedByTasks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A stage attempt as it is shipped. This outer layer holds no user class, since it names the jars
 * that the inner ones need.
 *
 * @param plan the serialized {@link StagePlan}, with a placeholder for each object that tasks share
 * @param shared the serialized list of those objects
 */
@SuppressWarnings("ArrayRecordComponent") // Opaque payloads, never compared.
public record StageCode(
    byte[] plan,
    byte[] shared,
    int partitionCount,
    Map<Integer, MapLocations> mapLocations,
    Map<String, String> properties,
    List<AddedFile> files)
    implements Serializable {

  /** Stands for the shared object with this index. */
  record Placeholder(int index) implements Serializable {}

  public static byte[] serialize(
      StagePlan plan,
      String name,
      int partitionCount,
      Map<Integer, MapLocations> mapLocations,
      Map<String, String> properties,
      List<AddedFile> files) {
    List<Object> shared = new ArrayList<>();
    String what = "a function of the stage that ends with " + name;
    byte[] planBytes =
        JavaSerialization.serialize(plan, what, object -> extractShared(object, shared));
    byte[] sharedBytes =
        shared.isEmpty()
            ? new byte[0]
            : JavaSerialization.serialize(shared, what, UnaryOperator.identity());
    StageCode code =
        new StageCode(
            planBytes,
            sharedBytes,
            partitionCount,
            new HashMap<>(mapLocations),
            new HashMap<>(properties),
            new ArrayList<>(files));
    return JavaSerialization.serialize(code, what, UnaryOperator.identity());
  }

  private static Object extractShared(Object object, List<Object> shared) {
    if (object instanceof Accumulable accumulator && accumulator.accumulatorId().isEmpty()) {
      throw new SpindleException(
          "An accumulator of class "
              + object.getClass().getName()
              + " must be registered with the context before a task uses it.");
    }
    if (object instanceof SharedByTasks) {
      shared.add(object);
      return new Placeholder(shared.size() - 1);
    }
    return object;
  }
}
