package dev.spindle.api.context;

import dev.spindle.core.lineage.Dependency;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.ShuffleDependency;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Describes an RDD's ancestry. */
public final class LineageText {
  private LineageText() {}

  private record Line(RDD<?> rdd, int shuffles, boolean startsStage) {}

  /**
   * A line for each RDD, however often it is used. The last RDD of each stage shows its number of
   * partitions.
   */
  public static String of(RDD<?> last) {
    List<String> lines = new ArrayList<>();
    Set<RDD<?>> seen = new HashSet<>();
    Deque<Line> waiting = new ArrayDeque<>(List.of(new Line(last, 0, true)));
    while (!waiting.isEmpty()) {
      Line line = waiting.pop();
      if (seen.add(line.rdd)) {
        lines.add(describe(line));
        List<Dependency> dependencies = line.rdd.dependencies();
        for (int i = dependencies.size() - 1; i >= 0; i--) {
          boolean shuffled = dependencies.get(i) instanceof ShuffleDependency;
          waiting.push(
              new Line(dependencies.get(i).parent(), line.shuffles + (shuffled ? 1 : 0), shuffled));
        }
      }
    }
    return String.join("\n", lines);
  }

  private static String describe(Line line) {
    String count = "(" + line.rdd.partitionCount() + ") ";
    String start =
        !line.startsStage
            ? "   ".repeat(line.shuffles) + " |  "
            : line.shuffles == 0 ? count : "   ".repeat(line.shuffles - 1) + " +-" + count;
    return start
        + line.rdd
        + (line.rdd.storageLevel().caches() ? " [cached]" : "")
        + (line.rdd.isCheckpointed() ? " [checkpointed]" : "");
  }
}
