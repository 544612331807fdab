package dev.spindle.core.driver;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.settings.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A local driver whose folders a test can look into. */
final class TestDriver implements AutoCloseable {
  /** Small enough that a few thousand pairs spill. */
  static final String TINY_POOL = "400k";

  final Driver driver;
  private final Path folder;
  private final List<RDD<?>> kept = new ArrayList<>();

  TestDriver(Path folder, String master, String... keysAndValues) {
    Map<String, String> settings =
        new HashMap<>(Map.of("spark.master", master, "spark.local.dir", folder.toString()));
    for (int i = 0; i < keysAndValues.length; i += 2) {
      settings.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    this.folder = folder;
    this.driver = Driver.start(new Settings(settings));
  }

  <T> RDD<T> of(List<T> records, int slices) {
    return driver.lineage().parallelize(records, slices);
  }

  /** The numbers below {@code count}, made in the tasks. */
  RDD<Integer> range(int count, int slices) {
    return of(IntStream.range(0, slices).boxed().toList(), slices)
        .flatMap(
            slice ->
                IntStream.range(
                        (int) ((long) count * slice / slices),
                        (int) ((long) count * (slice + 1) / slices))
                    .iterator(),
            false);
  }

  <T> List<T> collect(RDD<T> rdd) {
    return driver.collect(rdd);
  }

  long count(RDD<?> rdd) {
    return driver.runJob(rdd, (records, task) -> records.count()).stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  /** Keeps an RDD, and so its files, from being cleaned up. */
  void keep(RDD<?> rdd) {
    kept.add(rdd);
  }

  /** The files whose names hold this text. */
  List<Path> files(String part) {
    List<Path> found = new ArrayList<>();
    Deque<File> waiting = new ArrayDeque<>(List.of(folder.toFile()));
    while (!waiting.isEmpty()) {
      File file = waiting.pop();
      File[] children = file.listFiles(); // Unlike Files.walk, this bears files that vanish.
      if (children != null) {
        waiting.addAll(List.of(children));
      } else if (file.isFile() && file.getName().contains(part)) {
        found.add(file.toPath());
      }
    }
    Collections.sort(found);
    return found;
  }

  @Override
  public void close() {
    driver.close();
  }
}
