package dev.spindle.api.listener;

import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** What a listener may ask of a stage attempt. A time is 0 until it has come. */
public record StageFacts(
    int stageId,
    int attempt,
    String name,
    int taskCount,
    List<Event.RddInfo> rdds,
    List<Integer> parentIds,
    long startTime,
    long endTime,
    @Nullable String failure,
    TaskMetrics metrics) {
  public Seq<RDDInfo> rddInfos() {
    List<RDDInfo> infos = new ArrayList<>(rdds.stream().map(StageFacts::infoOf).toList());
    Collections.reverse(infos);
    return ScalaValues.seq(infos);
  }

  public String details() {
    return rdds.stream().map(StageFacts::lineOf).distinct().collect(Collectors.joining("\n"));
  }

  private static RDDInfo infoOf(Event.RddInfo rdd) {
    return new RDDInfo(
        rdd.id(),
        Objects.requireNonNullElse(rdd.name(), rdd.operation()),
        rdd.partitionCount(),
        levelOf(Objects.requireNonNullElse(rdd.storageLevel(), "NONE")),
        ScalaValues.seq(
            Stream.concat(rdd.parentIds().stream(), rdd.shuffleParentIds().stream()).toList()),
        lineOf(rdd));
  }

  /** A level may have more copies than any that has a name. */
  private static StorageLevel levelOf(String name) {
    String[] parts = name.split("_(?=[0-9])", 2);
    StorageLevel single = StorageLevel.fromString(parts[0]);
    int copies = parts.length == 1 ? 1 : Integer.parseInt(parts[1]);
    return StorageLevel.apply(
        single.useDisk(), single.useMemory(), single.useOffHeap(), single.deserialized(), copies);
  }

  private static String lineOf(Event.RddInfo rdd) {
    return rdd.operation() + " at " + rdd.location();
  }
}
