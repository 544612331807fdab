package dev.spindle.sql.encoder;

import dev.spindle.core.common.Unchecked;
import dev.spindle.sql.aggregate.Accumulator;
import dev.spindle.sql.aggregate.AggregateFunction;
import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.Values;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.expressions.Aggregator;
import org.jspecify.annotations.Nullable;

/** Binds a user's {@link Aggregator} to columns. */
public final class UserAggregator<I, B, O> implements Node.AggregateBinder, Serializable {
  private static final long serialVersionUID = 1;

  private final Aggregator<I, B, O> aggregator;
  private final @Nullable ObjectEncoder<I> input;
  private final boolean byPosition;

  /** Calls are the same if their names are. */
  private final String identity = UUID.randomUUID().toString().substring(0, 8);

  /**
   * @param input null until the Dataset whose objects it takes is known
   * @param byPosition whether arguments are cast to the input's fields in turn, as a function's are
   */
  public UserAggregator(
      Aggregator<I, B, O> aggregator, @Nullable ObjectEncoder<I> input, boolean byPosition) {
    this.aggregator = aggregator;
    this.input = input;
    this.byPosition = byPosition;
  }

  /** Gives the aggregators in an expression that lack an input the objects of the first columns. */
  public static Node taking(Node node, ObjectEncoder<?> objects, int width) {
    if (node instanceof Node.CustomAggregate call
        && call.binder() instanceof UserAggregator<?, ?, ?> open
        && open.input == null) {
      return new Node.CustomAggregate(
          call.name(),
          IntStream.range(0, width).<Node>mapToObj(Node.Position::new).toList(),
          call.filter(),
          open.taking(objects));
    }
    return node.map(child -> taking(child, objects, width));
  }

  @Override
  public Aggregation bind(
      List<Expression> arguments, List<String> names, @Nullable Expression filter, ZoneId zone) {
    if (input == null) {
      throw new AnalysisFailure(
          aggregator.name()
              + ".toColumn() can only be given to select or agg. Elsewhere, use functions.udaf.");
    }
    ObjectEncoder.Bound<I> bound =
        byPosition
            ? new ObjectEncoder.Bound<>(input, converted(arguments, input.fields(), zone))
            : input.bind(
                IntStream.range(0, names.size())
                    .mapToObj(
                        index ->
                            new Field(
                                names.get(index),
                                arguments.get(index).type(),
                                arguments.get(index).nullable()))
                    .toList(),
                zone);
    List<Expression> columns =
        byPosition
            ? bound.columns()
            : bound.columns().stream()
                .map(column -> column.replaceColumns(argument -> arguments.get(argument.index())))
                .toList();
    return new Aggregation(
        aggregator.name() + "#" + identity,
        new Folding<>(
            aggregator,
            bound.encoder(),
            ObjectEncoder.of(aggregator.bufferEncoder()).converter(),
            ObjectEncoder.of(aggregator.outputEncoder()).converter()),
        columns,
        false,
        filter);
  }

  private UserAggregator<I, B, O> taking(ObjectEncoder<?> objects) {
    return new UserAggregator<>(aggregator, Unchecked.<ObjectEncoder<I>>cast(objects), false);
  }

  private List<Expression> converted(List<Expression> arguments, List<Field> fields, ZoneId zone) {
    Supplier<AnalysisFailure> unsuited =
        () ->
            new AnalysisFailure(
                "%s takes %s, but was given %s."
                    .formatted(
                        aggregator.name(), Field.types(fields), Expression.types(arguments)));
    if (arguments.size() != fields.size()) {
      throw unsuited.get();
    }
    return IntStream.range(0, fields.size())
        .mapToObj(
            index ->
                Coercion.implicitCast(arguments.get(index), fields.get(index).type(), zone)
                    .orElseThrow(unsuited))
        .toList();
  }

  private record Folding<I, B, O>(
      Aggregator<I, B, O> aggregator, ObjectEncoder<I> input, Converter buffer, Converter output)
      implements AggregateFunction {
    @Override
    public Type type() {
      return output.type();
    }

    @Override
    public List<Type> stateTypes() {
      return List.of(buffer.type());
    }

    @Override
    public Accumulator newAccumulator() {
      return new Buffers<>(this);
    }

    /** Any result may be null, and the user's code is not run to plan a query. */
    @Override
    public Literal ofNoRows() {
      return new Literal(null, type());
    }
  }

  /** Keeps each group's buffer as the user's object, and sizes them by a sample from each batch. */
  private static final class Buffers<I, B, O> implements Accumulator {
    private final Folding<I, B, O> function;
    private final Aggregator<I, B, O> aggregator;
    private final BitSet begun = new BitSet();
    private @Nullable Object[] buffers = new Object[0];
    private long count;
    private long sampledBytes;

    Buffers(Folding<I, B, O> function) {
      this.function = function;
      this.aggregator = function.aggregator();
    }

    @Override
    public void resize(int capacity) {
      buffers = Arrays.copyOf(buffers, capacity);
    }

    @Override
    public void add(int[] groups, Batch arguments, int from, int to) {
      List<I> values = function.input().decode(arguments.slice(from, to));
      for (int row = from; row < to; row++) {
        buffers[groups[row]] = aggregator.reduce(bufferOf(groups[row]), values.get(row - from));
      }
      sample(groups, from, to);
    }

    @Override
    public void merge(int[] groups, Batch states) {
      @Nullable Object[] saved = new Object[states.size()];
      function.buffer().read(states.column(0), saved.length, saved);
      for (int row = 0; row < saved.length; row++) {
        buffers[groups[row]] =
            aggregator.merge(bufferOf(groups[row]), Unchecked.<B>cast(saved[row]));
      }
      sample(groups, 0, saved.length);
    }

    @Override
    public void writeState(int group, BatchBuilder states, int firstColumn) {
      function.buffer().add(bufferOf(group), states.column(firstColumn));
    }

    @Override
    public void writeResult(int group, VectorBuilder results) {
      function.output().add(aggregator.finish(bufferOf(group)), results);
    }

    @Override
    public long bytes() {
      return (long) Long.BYTES * buffers.length + count * sampledBytes;
    }

    private B bufferOf(int group) {
      if (!begun.get(group)) {
        begun.set(group);
        buffers[group] = aggregator.zero();
        count++;
      }
      return Unchecked.cast(buffers[group]);
    }

    private void sample(int[] groups, int from, int to) {
      Object buffer = from < to ? buffers[groups[(from + to) >>> 1]] : null;
      if (buffer != null) {
        long bytes = Values.bytes(function.buffer().box(buffer));
        sampledBytes = sampledBytes == 0 ? bytes : (3 * sampledBytes + bytes) / 4;
      }
    }
  }
}
