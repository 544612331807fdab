package dev.spindle.sql.source.line;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.type.AnalysisFailure;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Strings, taken as the lines of one file. A null is a blank line. */
final class StringInput implements LineInput {
  /** Enough for a header and what may lie above it. */
  private static final int HEAD_LINES = 100;

  private final RDD<String> strings;
  private final Driver driver;
  private Head head = new Head(0, List.of());

  /** The first lines, and the partition that they are in. */
  private record Head(int partition, List<String> lines) implements Serializable {}

  StringInput(RDD<String> strings, Driver driver) {
    this.strings = strings;
    this.driver = driver;
  }

  @Override
  public <R> Optional<R> first(Lines.Reader<Optional<R>> reader) {
    RDD<String> starts = strings.transform((partition, own, task) -> own.limit(HEAD_LINES), false);
    for (int partition = 0;
        partition < starts.partitionCount() && head.lines().isEmpty();
        partition++) {
      head = new Head(partition, new ArrayList<>(driver.collect(starts, new int[] {partition})));
    }
    try {
      return reader.read(new Strings(head.lines().iterator(), head.partition(), head));
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  public <R> List<R> each(Lines.Reader<R> reader) {
    return driver.collect(read(lines -> Cursor.of(List.of(reader.read(lines)).iterator())));
  }

  @Override
  public AnalysisFailure lacksSchema(String format) {
    return new AnalysisFailure(
        "Cannot find the columns of a dataset that holds no %s data. Give a schema."
            .formatted(format));
  }

  <T> RDD<T> read(Lines.Reader<Cursor<T>> reader) {
    Head known = head;
    return strings.transform(
        (partition, own, task) -> reader.read(new Strings(own.asIterator(), partition, known)),
        false);
  }

  private static final class Strings implements Lines {
    private final Iterator<String> strings;
    private final int partition;
    private final Head head;
    private long count;

    Strings(Iterator<String> strings, int partition, Head head) {
      this.strings = strings;
      this.partition = partition;
      this.head = head;
    }

    @Override
    public boolean next(Line line) {
      if (!strings.hasNext()) {
        return false;
      }
      byte[] bytes =
          Objects.requireNonNullElse(strings.next(), "").getBytes(StandardCharsets.UTF_8);
      line.set(bytes, 0, bytes.length, "\n");
      count++;
      return true;
    }

    @Override
    public long count() {
      return count;
    }

    @Override
    public long linesBefore(long most) {
      return partition <= head.partition() ? 0 : most;
    }

    @Override
    public boolean isWhole() {
      return false;
    }

    @Override
    public boolean mayJoinFiles() {
      return true;
    }

    @Override
    public <R> R fromStart(Reader<R> reader) throws Exception {
      return reader.read(new Strings(head.lines().iterator(), head.partition(), head));
    }

    @Override
    public int recordLimit() {
      return Integer.MAX_VALUE;
    }

    @Override
    public String describe(long line) {
      return "string " + line + " of partition " + partition;
    }
  }
}
