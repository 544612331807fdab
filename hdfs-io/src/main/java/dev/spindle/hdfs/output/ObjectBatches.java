package dev.spindle.hdfs.output;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.pipeline.Cursor;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Turns records into the entries of an object file. */
final class ObjectBatches extends Cursor<Tuple2<NullWritable, BytesWritable>> {
  /** Each batch describes its classes again, which costs more than ten small records do. */
  private static final int MOST_RECORDS = 1_000;

  private static final int ENOUGH_BYTES = 32 << 10;

  private final Cursor<?> records;
  private final Encoder encoder;
  private final Decoder decoder;
  private final ByteOutput encoded = new ByteOutput(64);

  ObjectBatches(Cursor<?> records, Codecs codecs) {
    this.records = records;
    this.encoder = codecs.newEncoder();
    this.decoder = codecs.newDecoder();
  }

  @Override
  public Object next() throws Exception {
    encoded.truncate(0);
    int count = 0;
    Object record;
    while (count < MOST_RECORDS
        && encoded.size() < ENOUGH_BYTES
        && (record = records.next()) != END) {
      // The function that made the record may change it to make the next.
      encoder.write(record, encoded);
      count++;
    }
    if (count == 0) {
      return END;
    }
    ByteInput in = new ByteInput(encoded.array());
    @Nullable Object[] batch = new Object[count];
    for (int i = 0; i < count; i++) {
      batch[i] = decoder.read(in);
    }
    return new Tuple2<>(NullWritable.get(), new BytesWritable(JavaSerialization.serialize(batch)));
  }
}
