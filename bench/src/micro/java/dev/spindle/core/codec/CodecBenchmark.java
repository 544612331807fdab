package dev.spindle.core.codec;

import dev.spindle.bench.micro.Micro;
import dev.spindle.bench.micro.Shape;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Encoding and decoding records. */
@OperationsPerInvocation(CodecBenchmark.RECORDS)
public class CodecBenchmark extends Micro {
  static final int RECORDS = 10_000;

  @Param public Shape shape;

  private final Encoder encoder = codecs.newEncoder();
  private final Decoder decoder = codecs.newDecoder();
  private final ByteOutput encoded = new ByteOutput(1 << 20);
  private Object[] records;

  @Setup
  public void prepare() {
    records = IntStream.range(0, RECORDS).mapToObj(shape::of).toArray();
    encode();
  }

  @Benchmark
  public int encode() {
    encoded.truncate(0);
    for (Object record : records) {
      encoder.write(record, encoded);
    }
    return encoded.size();
  }

  @Benchmark
  public void decode(Blackhole sink) {
    ByteInput in = new ByteInput(encoded.array());
    for (int i = 0; i < RECORDS; i++) {
      sink.consume(decoder.read(in));
    }
  }
}
