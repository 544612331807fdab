package dev.spindle.core.event.advice;

import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import java.util.List;

/** Records that no codec fits. */
final class SerializerRule {
  private static final long LEAST_VALUES = 10_000;
  private static final String REGISTRATOR = "spark.kryo.registrator";

  private SerializerRule() {}

  static List<Finding> check(StageDetail detail, Run run) {
    return detail.slowClasses().entrySet().stream()
        .filter(slow -> slow.getValue() >= LEAST_VALUES)
        .map(slow -> describe(slow.getKey(), slow.getValue(), detail.stage(), run))
        .toList();
  }

  private static Finding describe(String className, long count, StageStatus stage, Run run) {
    String finding =
        "Stage %s wrote %s with Java serialization or Kryo, which is many times slower than the usual codecs, because of the class %s."
            .formatted(stage.stageId(), Words.count(count, "value"), className);
    String remedy =
        "At or before %s, map it to a plain class or record without writeObject, readObject, readResolve, writeReplace or Externalizable. Or register a serializer for it with %s."
            .formatted(stage.name(), REGISTRATOR);
    return new Finding(
        className,
        run.duration(stage),
        0,
        new Advice(
            Advice.Kind.SLOW_SERIALIZER,
            className + " is slow to serialize",
            finding,
            remedy,
            stage.stageId(),
            stage.name(),
            REGISTRATOR));
  }
}
