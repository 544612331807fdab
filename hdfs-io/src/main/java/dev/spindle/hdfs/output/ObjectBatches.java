package dev.spindle.hdfs.output;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.pipeline.Cursor;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Turns records into the entries of an object file. */
final class ObjectBatches extends Cursor<Tuple2<NullWritable, BytesWritable>> {
  private static final int BATCH_SIZE = 10;

  private final Cursor<?> records;
  private final Codecs codecs;

  ObjectBatches(Cursor<?> records, Codecs codecs) {
    this.records = records;
    this.codecs = codecs;
  }

  @Override
  public Object next() throws Exception {
    List<@Nullable Object> batch = new ArrayList<>(BATCH_SIZE);
    Object record;
    while (batch.size() < BATCH_SIZE && (record = records.next()) != END) {
      // The function that made the record may change it to make the next.
      batch.add(record instanceof String ? record : codecs.fromBytes(codecs.toBytes(record)));
    }
    return batch.isEmpty()
        ? END
        : new Tuple2<>(
            NullWritable.get(), new BytesWritable(JavaSerialization.serialize(batch.toArray())));
  }
}
