package dev.spindle.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.hdfs.input.HadoopRDD;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.mapred.AvroInputFormat;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroOutputFormat;
import org.apache.avro.mapred.AvroWrapper;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.io.NullWritable;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleInputFormat;
import org.apache.parquet.hadoop.example.ExampleOutputFormat;
import org.apache.parquet.hadoop.example.GroupWriteSupport;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class AvroAndParquetTest {
  private static final List<String> NAMES = List.of("Ada", "Bo", "Chen", "Di", "Émile");
  private static final Schema AVRO =
      SchemaBuilder.record("Person")
          .fields()
          .requiredString("name")
          .name("tags")
          .type()
          .array()
          .items()
          .stringType()
          .noDefault()
          .endRecord();
  private static final MessageType PARQUET =
      MessageTypeParser.parseMessageType(
          "message person { required binary name (UTF8); required int32 size; }");

  private final Engine engine = new Engine();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void avroIsWrittenAndReadThroughBothApis() throws Exception {
    RDD<Tuple2<AvroKey<GenericRecord>, NullWritable>> people =
        engine
            .parallelize(NAMES, 2)
            .map(name -> new Tuple2<>(new AvroKey<>(person(name)), NullWritable.get()));
    engine.conf.set("avro.schema.output.key", AVRO.toString());
    engine.conf.set("avro.output.schema", AVRO.toString());
    engine.outputs.saveAsNewApiHadoopFile(
        people,
        engine.conf,
        folder + "/new",
        AvroKey.class,
        NullWritable.class,
        AvroKeyOutputFormat.class);
    engine.outputs.saveAsHadoopFile(
        people,
        engine.conf,
        folder + "/old",
        AvroWrapper.class,
        NullWritable.class,
        AvroOutputFormat.class,
        null);
    assertThat(Engine.names(folder.resolve("new")))
        .containsExactly("_SUCCESS", "part-r-00000.avro", "part-r-00001.avro");

    List<String> expected = NAMES.stream().map(name -> person(name).toString()).toList();
    List<HadoopRDD<AvroWrapper<GenericRecord>, NullWritable>> inputs =
        List.of(
            engine.inputs.newApiHadoopFile(engine.conf, folder + "/old", AvroKeyInputFormat.class),
            engine.inputs.hadoopFile(engine.conf, folder + "/new", AvroInputFormat.class, 1));
    for (HadoopRDD<AvroWrapper<GenericRecord>, NullWritable> input : inputs) {
      RDD<GenericRecord> records = input.map(pair -> pair._1().datum());
      assertThat(engine.keptThenPrinted(input.map(Tuple2::_1))).isEqualTo(expected);
      assertThat(engine.keptThenPrinted(records)).isEqualTo(expected);
      assertThat(engine.driver.collect(input))
          .map(pair -> pair._1().toString())
          .isEqualTo(expected);
      RDD<Tuple2<Integer, GenericRecord>> shuffled =
          Pairs.partition(
              records.map(record -> new Tuple2<>(record.toString().length(), record)),
              new ByHash(3));
      assertThat(engine.keptThenPrinted(shuffled.map(Tuple2::_2)))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void genericRecordsOfEveryShapeComeBackEqualAndShareTheirSchema() {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "Node", "doc": "größer", "fields": [
                  {"name": "text", "type": "string"},
                  {"name": "next", "type": ["null", "Node"]},
                  {"name": "kind", "type": {"type": "enum", "name": "Kind", "symbols": ["A", "B"]}},
                  {"name": "code", "type": {"type": "fixed", "name": "Code", "size": 2}},
                  {"name": "days", "type": {"type": "array", "items": {"type": "int", "logicalType": "date"}}},
                  {"name": "tags", "type": {"type": "map", "values": "long"}}]}
                """);
    GenericRecord inner = node(schema, new Utf8("a longer text").set("größe"), null);
    List<GenericRecord> records = List.of(inner, person("Ada"), node(schema, "plain", inner));
    Codecs codecs = engine.driver.codecs();
    Encoder encoder = codecs.newEncoder();
    ByteOutput out = new ByteOutput(64);
    records.forEach(record -> encoder.write(record, out));
    Decoder decoder = codecs.newDecoder();
    ByteInput in = new ByteInput(out.toByteArray());
    List<GenericRecord> copies =
        records.stream().map(record -> (GenericRecord) decoder.read(in)).toList();

    assertThat(copies).isEqualTo(records).hasToString(records.toString());
    assertThat(copies.get(0).get("text")).isInstanceOf(Utf8.class);
    assertThat(copies.get(2).get("text")).isEqualTo("plain");
    assertThat(copies.get(2).getSchema())
        .isSameAs(copies.get(0).getSchema())
        .hasToString(schema.toString());
  }

  private static GenericRecord node(Schema schema, CharSequence text, GenericRecord next) {
    GenericRecord node = new GenericData.Record(schema);
    node.put("text", text);
    node.put("next", next);
    node.put("kind", new GenericData.EnumSymbol(schema.getField("kind").schema(), "B"));
    node.put("code", new GenericData.Fixed(schema.getField("code").schema(), new byte[] {1, 2}));
    node.put("days", new GenericData.Array<>(schema.getField("days").schema(), List.of(3, 4)));
    node.put("tags", new HashMap<>(Map.of(new Utf8("tag"), 5L)));
    return node;
  }

  @Test
  void parquetIsWrittenAndRead() throws Exception {
    RDD<Tuple2<Void, Group>> people =
        engine.parallelize(NAMES, 2).map(name -> new Tuple2<>(null, row(name)));
    GroupWriteSupport.setSchema(PARQUET, engine.conf);
    engine.conf.set("parquet.compression", "snappy");
    engine.outputs.saveAsNewApiHadoopFile(
        people, engine.conf, folder + "/out", Void.class, Group.class, ExampleOutputFormat.class);
    assertThat(Engine.names(folder.resolve("out")))
        .contains("_SUCCESS", "part-r-00001.snappy.parquet");

    HadoopRDD<Void, Group> input =
        engine.inputs.newApiHadoopFile(engine.conf, folder + "/out", ExampleInputFormat.class);
    assertThat(engine.keptThenPrinted(input.map(Tuple2::_2)))
        .isEqualTo(NAMES.stream().map(name -> row(name).toString()).toList());
    assertThat(engine.driver.collect(input.map(pair -> pair._2().getString("name", 0))))
        .isEqualTo(NAMES);
  }

  private static GenericRecord person(String name) {
    return new GenericRecordBuilder(AVRO).set("name", name).set("tags", List.of(name, "x")).build();
  }

  private static Group row(String name) {
    return new SimpleGroup(PARQUET).append("name", name).append("size", name.length());
  }
}
