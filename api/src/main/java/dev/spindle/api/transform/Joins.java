package dev.spindle.api.transform;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import dev.spindle.core.task.RunningTask;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.Optional;
import scala.Product;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;

/** Joins and cogroups. The callers' signatures give the values their types. */
public final class Joins {
  private static final List<Optional<?>> NO_MATCH = List.of(Optional.empty());

  /** Which sides may lack a key, and so have their values wrapped in {@link Optional}. */
  public enum Kind {
    INNER(false, false),
    LEFT_OUTER(false, true),
    RIGHT_OUTER(true, false),
    FULL_OUTER(true, true);

    private final boolean leftIsOptional;
    private final boolean rightIsOptional;

    Kind(boolean leftIsOptional, boolean rightIsOptional) {
      this.leftIsOptional = leftIsOptional;
      this.rightIsOptional = rightIsOptional;
    }
  }

  private Joins() {}

  public static <K, V, W, R> RDD<Tuple2<K, R>> join(
      RDD<Tuple2<K, V>> left, RDD<Tuple2<K, W>> right, KeyPartitioner partitioner, Kind kind) {
    return Pairs.<K>cogroup(List.of(left, right), partitioner).transform(new Join<>(kind), true);
  }

  /** Gives each key with a tuple of two, three or four iterables. */
  public static <K, R> RDD<Tuple2<K, R>> cogroup(
      List<? extends RDD<? extends Tuple2<K, ?>>> inputs, KeyPartitioner partitioner) {
    return Pairs.cogroup(inputs, partitioner)
        .map(group -> new Tuple2<>(group._1(), Unchecked.<R>cast(toTuple(group._2()))), true);
  }

  private static Product toTuple(Iterable<?>[] sides) {
    return switch (sides.length) {
      case 2 -> new Tuple2<>(sides[0], sides[1]);
      case 3 -> new Tuple3<>(sides[0], sides[1], sides[2]);
      default -> new Tuple4<>(sides[0], sides[1], sides[2], sides[3]);
    };
  }

  private record Join<K, R>(Kind kind)
      implements RDD.PartitionFunction<Tuple2<K, Iterable<?>[]>, Tuple2<K, R>> {
    @Override
    public Cursor<Tuple2<K, R>> apply(
        int partition, Cursor<Tuple2<K, Iterable<?>[]>> groups, RunningTask task) {
      Cursor<?> input = kind == Kind.INNER ? groups : groups.map(this::withOptionalSides);
      return Unchecked.cast(Specializer.create(Cursor.class, JoinCursor.class, input, kind, input));
    }

    private Tuple2<K, Iterable<?>[]> withOptionalSides(Tuple2<K, Iterable<?>[]> group) {
      Iterable<?>[] sides = group._2();
      return new Tuple2<>(
          group._1(),
          new Iterable<?>[] {
            kind.leftIsOptional ? new OptionalSide(sides[0]) : sides[0],
            kind.rightIsOptional ? new OptionalSide(sides[1]) : sides[1]
          });
    }
  }

  /** Each value as present, or a single absent one if there are none. */
  private record OptionalSide(Iterable<?> values) implements Iterable<Optional<?>> {
    @Override
    public Iterator<Optional<?>> iterator() {
      Iterator<?> iterator = values.iterator();
      return iterator.hasNext() ? new Present(iterator) : NO_MATCH.iterator();
    }
  }

  private record Present(Iterator<?> values) implements Iterator<Optional<?>> {
    @Override
    public boolean hasNext() {
      return values.hasNext();
    }

    @Override
    public Optional<?> next() {
      Object value = values.next();
      if (value == null) {
        throw new SpindleException(
            "An outer join met a null value, which an Optional cannot tell from no match. Replace null values first, or use cogroup.");
      }
      return Optional.of(value);
    }
  }
}
