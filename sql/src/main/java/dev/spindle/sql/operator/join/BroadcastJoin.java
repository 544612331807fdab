package dev.spindle.sql.operator.join;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCodec;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join whose built side is sent to every executor, where all tasks share one table of it. */
public final class BroadcastJoin implements Serializable {
  private final JoinSpec built;
  private transient List<byte[]> encoded;
  private transient @Nullable JoinTable table;

  /** The batches are as {@link BatchCodec} encodes them. */
  public BroadcastJoin(JoinSpec spec, List<byte[]> encoded) {
    this.built = spec;
    this.encoded = encoded;
  }

  /** The spec is the task's own copy, since expressions are not shared between threads. */
  public Cursor<Batch> join(JoinSpec spec, Cursor<Batch> stream, RunningTask task) {
    return new Probe(spec, table(), null, true, task).join(stream);
  }

  private synchronized JoinTable table() {
    if (table == null) {
      JoinTable fresh =
          new JoinTable(
              built.build(),
              encoded.stream().mapToInt(bytes -> BatchCodec.decode(bytes).size()).sum());
      encoded.forEach(bytes -> fresh.add(BatchCodec.decode(bytes)));
      table = fresh.seal(built);
    }
    return table;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(encoded.toArray(new byte[0][]));
  }

  /** Builds the table at once, so that the executor's cache accounts for its true size. */
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    encoded = List.of((byte[][]) in.readObject());
    table = table();
    encoded = List.of();
  }
}
