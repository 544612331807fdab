package dev.spindle.sql.aggregate;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that keep all of a group's values, or all that differ. */
final class Gatherings {
  private static final int CONTAINER_BYTES = 80;
  private static final int ENTRY_BYTES = 64;

  private Gatherings() {}

  static AggregateFunction list(Type element) {
    Type array = Type.array(element, false);
    return PerGroup.function(array, array, Listed::new);
  }

  static AggregateFunction set(Type element) {
    return counted(element, Type.array(element, false), counts -> counts.keySet().toArray());
  }

  static AggregateFunction setSize(Type element) {
    return counted(element, Type.LONG, counts -> (long) counts.size());
  }

  /** Of values that tie, the smallest. */
  static AggregateFunction mode(Type element) {
    return counted(
        element,
        element,
        counts ->
            counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null));
  }

  private interface Summary extends Serializable {
    @Nullable Object of(Map<Object, Long> counts);
  }

  private static AggregateFunction counted(Type element, Type result, Summary summary) {
    return PerGroup.function(
        result, Type.map(element, Type.LONG, false), () -> new Counted(summary));
  }

  private static final class Listed implements PerGroup.State {
    private final List<Object> values = new ArrayList<>();
    private long bytes = CONTAINER_BYTES;

    @Override
    public void add(Object value) {
      values.add(value);
      bytes += Long.BYTES + Values.bytes(value);
    }

    @Override
    public void merge(Object saved) {
      for (Object value : (Object[]) saved) {
        add(value);
      }
    }

    @Override
    public Object save() {
      return values.toArray();
    }

    @Override
    public Object result() {
      return save();
    }

    @Override
    public long bytes() {
      return bytes;
    }
  }

  private static final class Counted implements PerGroup.State {
    private final Map<Object, Long> counts = new TreeMap<>(Values::compare);
    private final Summary summary;
    private long bytes = CONTAINER_BYTES;

    Counted(Summary summary) {
      this.summary = summary;
    }

    @Override
    public void add(Object value) {
      count(value, 1);
    }

    @Override
    public void merge(Object saved) {
      Object[] entries = (Object[]) saved;
      for (int i = 0; i < entries.length; i += 2) {
        count(entries[i], (Long) entries[i + 1]);
      }
    }

    @Override
    public Object save() {
      return counts.entrySet().stream()
          .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
          .toArray();
    }

    @Override
    public @Nullable Object result() {
      return summary.of(counts);
    }

    @Override
    public long bytes() {
      return bytes;
    }

    private void count(Object value, long times) {
      if (counts.merge(value, times, Long::sum) == times) {
        bytes += ENTRY_BYTES + Values.bytes(value);
      }
    }
  }
}
