package dev.spindle.hdfs.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.settings.Settings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class WritableCodecsTest {
  private final Settings settings = new Settings(Map.of("spark.hadoop.test.unit", "metres"));
  private final Codecs writer = new Codecs(settings, getClass().getClassLoader());
  private final Codecs reader = new Codecs(settings, getClass().getClassLoader());

  @SuppressWarnings("unchecked")
  private <T> T copy(T value) {
    return (T) reader.fromBytes(writer.toBytes(value));
  }

  @Test
  void writablesSurviveAloneAndBesideValuesThatNeedAFallback() {
    MapWritable map = new MapWritable();
    map.put(new Text("k"), new IntWritable(1));
    List<Object> writables =
        List.of(
            new Text(new byte[] {(byte) 0xFF, 'a'}),
            new IntWritable(-1),
            new LongWritable(Long.MIN_VALUE),
            new BytesWritable(new byte[] {1, 2}),
            NullWritable.get(),
            new DoubleWritable(0.5),
            map);
    for (Object beside : List.of(1, Locale.ITALY, Optional.of(Locale.ITALY))) {
      assertThat(copy(new Tuple2<>(writables, beside))._1()).isEqualTo(writables);
    }
  }

  @Test
  void staleBytesOfAReusedWritableAreLeftOut() {
    Text reused = new Text("a much longer line");
    reused.set(new byte[] {'a'});
    assertThat(writer.toBytes(reused)).isEqualTo(writer.toBytes(new Text("a")));
    assertThat(copy(new BytesWritable(new byte[] {1, 2, 3}, 1)).getBytes()).containsExactly(1);
  }

  @Test
  void aWritableWithoutAPlainConstructorIsCopiedByItsFields() {
    ArrayWritable copy = copy(new ArrayWritable(Text.class, new Writable[] {new Text("a")}));
    assertThat(copy.get()).containsExactly(new Text("a"));
    assertThat(copy.getValueClass()).isEqualTo(Text.class);
  }

  static final class Distance extends Configured implements Writable {
    String text = "";

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(5);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      text = in.readInt() + " " + getConf().get("test.unit");
    }
  }

  @Test
  void aConfigurableWritableIsConfiguredBeforeItIsRead() {
    assertThat(copy(new Distance()).text).isEqualTo("5 metres");
  }

  static final class Lopsided implements Writable {
    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(1);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      in.readInt();
    }
  }

  @Test
  void aWritableThatReadsLessThanItWroteIsNamed() {
    assertThatThrownBy(() -> copy(new Lopsided()))
        .hasMessageContainingAll("Lopsided", "wrote 8 bytes but readFields read 4");
  }

  @Test
  void avroRecordsSurvive() {
    Schema schema =
        SchemaBuilder.record("Row")
            .fields()
            .requiredString("name")
            .requiredBytes("raw")
            .name("scores")
            .type()
            .array()
            .items()
            .intType()
            .noDefault()
            .endRecord();
    GenericRecord row = new GenericData.Record(schema);
    row.put("name", new Utf8("Åsa"));
    row.put("raw", ByteBuffer.wrap(new byte[] {1, 2}));
    row.put("scores", new GenericData.Array<>(schema.getField("scores").schema(), List.of(3, 4)));
    assertThat(copy(new Tuple2<>(new AvroKey<>(row), NullWritable.get()))._1().datum())
        .isEqualTo(row);
  }

  @Test
  void parquetGroupsSurvive() {
    Group group =
        new SimpleGroup(
            MessageTypeParser.parseMessageType(
                "message m { required binary name (UTF8); repeated int64 n; }"));
    group.append("name", "Åsa").append("n", 1L).append("n", 2L);
    Group copy = copy(group);
    assertThat(copy.getString("name", 0)).isEqualTo("Åsa");
    assertThat(copy.getLong("n", 1)).isEqualTo(2);
    assertThat(copy.getType()).isEqualTo(group.getType());
  }
}
