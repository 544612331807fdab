package dev.spindle.core.shuffle;

import dev.spindle.bench.micro.Shape;
import dev.spindle.core.page.Page;
import dev.spindle.core.partition.KeyOrder;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Sorting in memory: by radix for numbers and strings, and by comparison for a class. */
public class SortBenchmark extends PagesMicro {
  @Param({"LONG", "WORD", "URL", "CLASS"})
  public Shape shape;

  private final PairCodec codec = new PairCodec(codecs, false);
  private List<Page> pages;

  @Setup
  public void prepare() {
    pages = pages(shape, PAIRS, codec);
  }

  @Benchmark
  public void sort(Blackhole sink) throws IOException {
    try (lease) {
      SortBuffer buffer = new SortBuffer(new KeyOrder(null, true), codec, lease);
      pages.forEach(buffer::add);
      for (SortedPairs sorted = buffer.sort(); sorted.advance(); ) {
        sink.consume(sorted.record());
      }
    }
  }
}
