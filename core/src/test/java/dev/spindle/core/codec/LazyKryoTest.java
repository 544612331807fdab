package dev.spindle.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class LazyKryoTest {
  record Order(long id, List<BigDecimal> prices) {}

  /** Runs in the loader that lacks Kryo. */
  public static final class Program implements Supplier<Object> {
    @Override
    public Object get() {
      List<Object> values =
          List.of(new Tuple2<>("k", new Order(1, List.of(BigDecimal.TEN))), Locale.ITALY);
      return values.stream().map(Wire.DEFAULT::copy).toList().toString();
    }
  }

  @Test
  void ordinaryRecordsNeverLoadKryo() throws Exception {
    URL[] withoutKryo =
        Stream.of(
                Codecs.class,
                Wire.class,
                Tuple2.class,
                org.objectweb.asm.Type.class,
                org.objenesis.Objenesis.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (URLClassLoader loader =
        new URLClassLoader(withoutKryo, ClassLoader.getPlatformClassLoader())) {
      Supplier<?> program =
          (Supplier<?>) loader.loadClass(Program.class.getName()).getConstructor().newInstance();
      assertThat(program.get()).isEqualTo("[(k,Order[id=1, prices=[10]]), it_IT]");
    }
  }
}
