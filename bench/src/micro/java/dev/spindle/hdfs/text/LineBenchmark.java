package dev.spindle.hdfs.text;

import dev.spindle.bench.micro.Micro;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.conf.Configuration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Cutting bytes into lines. */
@OperationsPerInvocation(LineBenchmark.LINES)
public class LineBenchmark extends Micro {
  static final int LINES = 100_000;

  @Param({"10", "100"})
  public int characters;

  @Param({"true", "false"})
  public boolean ascii;

  private final TextRules rules = new TextRules(settings, new Configuration(false));
  private byte[] text;

  private record WholeFile(InputStream stream, long length) implements SplitBytes {
    @Override
    public boolean startsFile() {
      return true;
    }

    @Override
    public String name() {
      return "benchmark";
    }

    @Override
    public long offset() {
      return 0;
    }
  }

  @Setup
  public void prepare() {
    String line = (ascii ? "a" : "\u3042").repeat(characters) + "\n";
    text = line.repeat(LINES).getBytes(StandardCharsets.UTF_8);
  }

  @Benchmark
  public void scan(Blackhole sink) throws IOException {
    SplitBytes file = new WholeFile(new ByteArrayInputStream(text), text.length);
    LineReader reader = new LineReader(file, rules, text.length);
    for (String line = reader.next(); line != null; line = reader.next()) {
      sink.consume(line);
    }
  }
}
