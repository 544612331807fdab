package dev.spindle.core.driver;

import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.event.Event;
import dev.spindle.core.execution.StageCode;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.ShuffleDependency;
import dev.spindle.core.lineage.StageLineage;
import dev.spindle.core.lineage.StagePlan;
import dev.spindle.core.scheduler.PreparedStage;
import dev.spindle.core.scheduler.ShuffleDefinition;
import dev.spindle.core.scheduler.StageDefinition;
import dev.spindle.core.storage.BlockManagerMaster;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stage of the lineage, as the scheduler sees it. */
final class LineageStage implements StageDefinition {
  /** What all stages of a context are prepared with. */
  record Context(BlockManagerMaster blocks, Codecs codecs, SharedFiles files) {}

  private final String name;
  private final RDD<?> last;
  private final StagePlan.Goal goal;
  private final Context context;
  private @Nullable StageLineage graph;

  LineageStage(String name, RDD<?> last, StagePlan.Goal goal, Context context) {
    this.name = name;
    this.last = last;
    this.goal = goal;
    this.context = context;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int partitionCount() {
    return last.partitionCount();
  }

  @Override
  public List<ShuffleDefinition> inputs() {
    return define(graph().shuffles());
  }

  @Override
  public List<ShuffleDefinition> requiredInputs() {
    return define(graph().uncachedShuffles());
  }

  @Override
  public List<Integer> cachedRddIds() {
    return graph().cachedRddIds();
  }

  @Override
  public List<Event.RddInfo> rdds() {
    return graph().describe();
  }

  @Override
  public boolean mayReadAPartitionTwice() {
    return graph().mayReadAPartitionTwice();
  }

  @Override
  public PreparedStage prepare(
      int[] partitions, Map<Integer, MapLocations> locations, Map<String, String> properties) {
    StageLineage stage = graph();
    List<PreparedStage.Task> tasks =
        Arrays.stream(partitions)
            .mapToObj(partition -> stage.task(partition, context.codecs()))
            .toList();
    byte[] code =
        StageCode.serialize(
            stage.plan(goal),
            name,
            partitionCount(),
            locations,
            properties,
            context.files().list());
    return new PreparedStage(code, tasks);
  }

  /** Cut only when asked for, so that a job does not walk the lineage behind finished shuffles. */
  private synchronized StageLineage graph() {
    if (graph == null) {
      graph = new StageLineage(last, context.blocks());
    }
    return graph;
  }

  private List<ShuffleDefinition> define(List<ShuffleDependency> shuffles) {
    return shuffles.stream().map(this::define).toList();
  }

  private ShuffleDefinition define(ShuffleDependency shuffle) {
    StagePlan.Goal output = new StagePlan.MapOutput(shuffle.spec(), shuffle.mapSide());
    LineageStage mapStage =
        new LineageStage(shuffle.parent().callSite().toString(), shuffle.parent(), output, context);
    return new ShuffleDefinition(shuffle.spec().shuffleId(), shuffle.reducerCount(), mapStage);
  }
}
