package dev.spindle.core.lineage;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.Serializable;
import java.util.List;

/** An RDD without parents. */
public class SourceRDD<S, T> extends RDD<T> {
  private final Read<S, T> read;

  public SourceRDD(Lineage lineage, Source<S, T> source) {
    this(lineage, new Read<>(source));
  }

  private SourceRDD(Lineage lineage, Read<S, T> read) {
    super(lineage, read, null);
    this.read = read;
  }

  /** Turns a partition into another, knowing its split. */
  @FunctionalInterface
  public interface SplitFunction<S, T, R> extends Serializable {
    Cursor<R> apply(S split, Cursor<T> records, RunningTask task) throws Exception;
  }

  public final List<S> splits() {
    partitionCount();
    return read.splits;
  }

  public final <R> RDD<R> transformWithSplit(SplitFunction<S, T, R> function) {
    return new RDD<R>(lineage(), new WithSplit<>(this, function), null).checked(function);
  }

  private static final class Read<S, T> extends Recipe<T> {
    private final Source<S, T> source;
    private volatile List<S> splits = List.of();

    Read(Source<S, T> source) {
      super(List.of());
      this.source = source;
    }

    @Override
    int countPartitions() throws Exception {
      splits = source.listSplits();
      return splits.size();
    }

    @Override
    Object split(int partition) {
      return splits.get(partition);
    }

    @Override
    List<String> preferredHosts(int partition) {
      return source.preferredHosts(splits.get(partition));
    }

    @Override
    Operator<T> operator() {
      return new ReadSplit<>(source.reader());
    }
  }

  private record ReadSplit<S, T>(Source.Reader<S, T> reader) implements Operator<T> {
    @Override
    public Cursor<T> open(int partition, Evaluation evaluation) throws Exception {
      return reader.open(Unchecked.cast(evaluation.split()), evaluation.task());
    }
  }

  private static final class WithSplit<S, T, R> extends Recipe<R> {
    private final SourceRDD<S, T> source;
    private final SplitFunction<S, T, R> function;

    WithSplit(SourceRDD<S, T> source, SplitFunction<S, T, R> function) {
      super(List.of(new NarrowDependency(source)));
      this.source = source;
      this.function = function;
    }

    @Override
    Object split(int partition) {
      return source.splits().get(partition);
    }

    @Override
    Operator<R> operator() {
      int sourceId = source.id();
      SplitFunction<S, T, R> apply = function;
      return (partition, evaluation) ->
          apply.apply(
              Unchecked.cast(evaluation.split()),
              evaluation.open(sourceId, partition),
              evaluation.task());
    }
  }
}
