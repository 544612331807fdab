package dev.spindle.sql.function.number;

import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BytesBuilder;
import dev.spindle.sql.vector.DoubleBuilder;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * Values that come from a row's place in its partition, so that a task that is run again gives the
 * same ones.
 */
public final class Generated {
  public static final String SIGNATURES =
      """
      rand random(bigint?)
      randn(bigint?)
      uuid()
      monotonically_increasing_id()
      spark_partition_id()
      """;

  /** An id has its partition above these bits, and its row in them. */
  private static final int ROW_BITS = 33;

  /** Adds the value for each next row. */
  private interface Source {
    void addNext(VectorBuilder out);
  }

  private interface SourceMaker extends Serializable {
    Source forPartition(int partition);
  }

  private Generated() {}

  public static Expression bind(Invocation call) {
    long seed =
        call.count() == 0
            ? new SplittableRandom().nextLong()
            : call.constant(0) instanceof Long given ? given : 0;
    return switch (call.name()) {
      case "rand", "randn" -> {
        boolean normal = call.name().equals("randn");
        yield generate(
            call,
            Type.DOUBLE,
            partition -> {
              Random random = new XorShift(seed + partition);
              return out ->
                  ((DoubleBuilder) out)
                      .addDouble(normal ? random.nextGaussian() : random.nextDouble());
            });
      }
      case "uuid" -> {
        long lowSeed = new SplittableRandom().nextLong();
        yield generate(
            call,
            Type.STRING,
            partition -> {
              SplittableRandom high = new SplittableRandom(seed + partition).split();
              SplittableRandom low = new SplittableRandom(lowSeed + partition).split();
              return out ->
                  ((BytesBuilder) out)
                      .addText(
                          new UUID(
                                  (high.nextLong() & ~0xF000L) | 0x4000L,
                                  (low.nextLong() >>> 2) | Long.MIN_VALUE)
                              .toString());
            });
      }
      case "monotonically_increasing_id" ->
          generate(
              call,
              Type.LONG,
              partition -> {
                long[] next = {(long) partition << ROW_BITS};
                return out -> ((LongBuilder) out).addLong(next[0]++);
              });
      case "spark_partition_id" ->
          generate(call, Type.INT, partition -> out -> ((LongBuilder) out).addLong(partition));
      default -> throw call.unknown();
    };
  }

  private static Expression generate(Invocation call, Type type, SourceMaker maker) {
    return call.returning(type, false, new Generating(type.layout(), maker)).nondeterministic();
  }

  private static final class Generating implements Kernel {
    private final Layout layout;
    private final SourceMaker maker;
    private transient @Nullable Source source;

    Generating(Layout layout, SourceMaker maker) {
      this.layout = layout;
      this.maker = maker;
    }

    @Override
    public Kernel forPartition(int partition) {
      Generating started = new Generating(layout, maker);
      started.source = maker.forPartition(partition);
      return started;
    }

    @Override
    public Vector evaluate(List<Expression> arguments, Batch batch) {
      if (source == null) {
        RunningTask task = RunningTask.current();
        source = maker.forPartition(task == null ? 0 : task.partition());
      }
      VectorBuilder out = VectorBuilder.of(layout, batch.size());
      for (int row = 0; row < batch.size(); row++) {
        source.addNext(out);
      }
      return out.build();
    }
  }

  /** Marsaglia's generator, started so that a seed gives the numbers that it gives in Spark. */
  private static final class XorShift extends Random {
    private static final int SCRAMBLE = 0x3C074A61;

    private long state;

    XorShift(long seed) {
      byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(seed).array();
      int low = MurmurHash3.hash32x86(bytes, 0, bytes.length, SCRAMBLE);
      state =
          (long) MurmurHash3.hash32x86(bytes, 0, bytes.length, low) << Integer.SIZE
              | Integer.toUnsignedLong(low);
    }

    @Override
    protected int next(int bits) {
      state ^= state << 21;
      state ^= state >>> 35;
      state ^= state << 4;
      return (int) (state & ((1L << bits) - 1));
    }
  }
}
