package dev.spindle.sandbox.chaos;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A run's input, and the output that must come of it, worked out without Spindle. */
final class Rows {
  private static final int ROWS_PER_FILE = 1000;
  private static final int KEYS = 200;

  private record Row(int key, long value) {}

  private final FileSystem hdfs;
  private final Path folder;
  private final List<Row> rows;

  Rows(FileSystem hdfs, String folder, Random random) {
    this.hdfs = hdfs;
    this.folder = new Path(folder);
    this.rows =
        Stream.generate(() -> new Row(random.nextInt(KEYS), random.nextInt()))
            .limit((long) Fault.PARTITIONS * ROWS_PER_FILE)
            .toList();
  }

  void writeInput() throws IOException {
    for (int file = 0; file < Fault.PARTITIONS; file++) {
      StringBuilder text = new StringBuilder();
      for (Row row : rows.subList(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)) {
        text.append(row.key()).append(' ').append(row.value()).append('\n');
      }
      try (OutputStream output = hdfs.create(new Path(folder, "in/" + file))) {
        output.write(text.toString().getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  /** Each output must be exact. After a failure it may instead be absent. */
  List<String> problems(boolean succeeded) throws IOException {
    Map<Integer, Long> sums = new TreeMap<>();
    rows.forEach(row -> sums.merge(row.key(), row.value(), Long::sum));
    List<String> sumLines =
        sums.entrySet().stream().map(sum -> sum.getKey() + " " + sum.getValue()).toList();
    List<String> joinedLines =
        rows.stream()
            .map(row -> row.key() + " " + row.value() + " " + sums.get(row.key()))
            .sorted()
            .toList();
    List<String> problems = new ArrayList<>();
    check("sums", sumLines, true, succeeded).ifPresent(problems::add);
    check("joined", joinedLines, false, succeeded).ifPresent(problems::add);
    return problems;
  }

  private Optional<String> check(
      String name, List<String> expected, boolean inOrder, boolean required) throws IOException {
    Path output = new Path(folder, name);
    if (!hdfs.exists(output)) {
      return required ? Optional.of(name + " is missing") : Optional.empty();
    }
    List<String> files =
        Arrays.stream(hdfs.listStatus(output)).map(FileStatus::getPath).map(Path::getName).toList();
    if (!files.stream()
        .filter(file -> !file.startsWith("part-"))
        .toList()
        .equals(List.of("_SUCCESS"))) {
      return Optional.of(name + " holds " + files);
    }
    List<String> lines = new ArrayList<>();
    for (String file : files) {
      try (InputStream input = hdfs.open(new Path(output, file))) {
        new String(input.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(lines::add);
      }
    }
    if (!inOrder) {
      Collections.sort(lines);
    }
    return lines.equals(expected)
        ? Optional.empty()
        : Optional.of(
            "%s is wrong: %d rows, and %d expected".formatted(name, lines.size(), expected.size()));
  }
}
