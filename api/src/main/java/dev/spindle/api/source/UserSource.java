package dev.spindle.api.source;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.lineage.CallSite;
import dev.spindle.core.lineage.Lineage;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.Source;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's source as the engine's. */
record UserSource<S, T>(PartitionedSource<S, T> source)
    implements Source<S, T>, Source.Reader<S, T> {
  static <S, T> RDD<T> toRdd(Lineage lineage, PartitionedSource<S, T> source) {
    JavaSerialization.checkSerializable(source, "the source given to " + CallSite.capture());
    return new SourceRDD<>(lineage, new UserSource<>(source));
  }

  @Override
  public List<S> listSplits() throws Exception {
    return new ArrayList<>(source.listSplits());
  }

  @Override
  public List<String> preferredHosts(S split) {
    return source.preferredHosts(split);
  }

  @Override
  public Source.Reader<S, T> reader() {
    return this;
  }

  @Override
  public Cursor<T> open(S split, RunningTask task) throws Exception {
    Stream<T> stream = source.read(split);
    task.listeners().closeAtEnd(stream); // Closing a stream twice does no harm.
    Iterator<T> records = stream.iterator();
    return new Cursor<>() {
      private boolean ended;

      @Override
      public @Nullable Object next() {
        task.checkNotAborted();
        if (!ended && records.hasNext()) {
          return records.next();
        }
        ended = true;
        stream.close();
        return END;
      }
    };
  }
}
