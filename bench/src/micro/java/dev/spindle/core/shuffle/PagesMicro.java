package dev.spindle.core.shuffle;

import dev.spindle.bench.micro.Micro;
import dev.spindle.bench.micro.Shape;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** For the benchmarks of operators that take pages of pairs. */
@OperationsPerInvocation(PagesMicro.PAIRS)
public abstract class PagesMicro extends Micro {
  static final int PAIRS = 1_000_000;
  private static final int PAIRS_PER_PAGE = 10_000;

  final MemoryLease lease =
      new UnifiedMemoryManager(1L << 30, 0, 1).startTask(bytes -> {}).lease("benchmark");

  /** The keys are drawn at random from {@code distinct} different ones. */
  static List<Page> pages(Shape shape, int distinct, PairCodec codec) {
    Random random = new Random(1);
    List<Page> pages = new ArrayList<>();
    while (pages.size() < PAIRS / PAIRS_PER_PAGE) {
      ByteOutput out = new ByteOutput(1024);
      for (int i = 0; i < PAIRS_PER_PAGE; i++) {
        codec.writeKey(shape.of(random.nextInt(distinct)), out);
        codec.writeValue(i, out);
      }
      pages.add(new Page(out.array(), out.size(), PAIRS_PER_PAGE));
    }
    return pages;
  }
}
