package dev.spindle.core.shuffle;

import dev.spindle.bench.micro.Shape;
import dev.spindle.core.page.Page;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Numbering encoded keys, as every combine, group and join does. */
public class TableBenchmark extends PagesMicro {
  @Param({"LONG", "WORD", "URL", "CLASS"})
  public Shape shape;

  @Param({"1000", "1000000"})
  public int distinct;

  private final PairCodec codec = new PairCodec(codecs, true);
  private List<Page> pages;

  @Setup
  public void prepare() {
    pages = pages(shape, distinct, codec);
  }

  @Benchmark
  public int addKeys() {
    try (lease) {
      KeyTable table = new KeyTable(codec, lease);
      KeyBatch batch = new KeyBatch();
      for (Page page : pages) {
        for (int offset = 0; offset < page.length(); ) {
          offset = batch.fill(page, offset);
          table.addAll(batch);
        }
      }
      return table.size();
    }
  }
}
