package dev.spindle.api.kryo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.settings.Settings;
import java.io.File;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;
import scala.reflect.ClassTag;

public class RegistratorsTest {
  private static final String REGISTRATOR = "spark.kryo.registrator";
  private static final String SERIALIZER = "spark.serializer";

  /** Copied there by the build, and on no class path. */
  private static final Path KRYO_4 = Path.of("target", "fixtures", "kryo-shaded.jar");

  private static final String OLD_SOURCE =
      """
      import com.esotericsoftware.kryo.*;
      import com.esotericsoftware.kryo.io.*;
      import java.util.*;

      public class Old implements org.apache.spark.serializer.KryoRegistrator {
        public static class Point {
          public int x = -7;
          public String origin = "constructed";
          public List<String> tags = new ArrayList<>(List.of("a"));
          public String toString() { return x + " " + origin + " " + tags; }
        }

        public static class Stranded implements KryoSerializable {
          public void write(Kryo kryo, Output out) { out.writeInts(new int[] {1}); }
          public void read(Kryo kryo, Input in) {}
        }

        public void registerClasses(Kryo kryo) {
          kryo.setRegistrationRequired(true);
          kryo.register(Point[].class);
          kryo.register(Point.class, new Serializer<Point>() {
            public void write(Kryo kryo, Output out, Point point) {
              out.writeInt(point.x, false);
              out.writeString("serialized");
              kryo.writeClassAndObject(out, point.tags);
            }

            @SuppressWarnings("unchecked")
            public Point read(Kryo kryo, Input in, Class<Point> type) {
              Point point = new Point();
              point.x = in.readInt(false);
              point.origin = in.readString();
              point.tags = (List<String>) kryo.readClassAndObject(in);
              return point;
            }
          });
        }
      }
      """;

  private final ClassLoader loader = getClass().getClassLoader();

  private static Object copy(Object value, Map<String, String> settings, ClassLoader loader) {
    byte[] bytes = new Codecs(new Settings(settings), loader).toBytes(value);
    return new Codecs(new Settings(settings), loader).fromBytes(bytes);
  }

  @Test
  void codeCompiledAgainstKryo4RunsOrNamesWhatIsGone(@TempDir Path folder) throws Exception {
    Path source = Files.writeString(folder.resolve("Old.java"), OLD_SOURCE);
    Path api =
        Path.of(KryoRegistrator.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    KRYO_4 + File.pathSeparator + api,
                    source.toString()))
        .isZero();
    Map<String, String> settings =
        Map.of(REGISTRATOR, "Old", "spark.kryo.classesToRegister", "Old$Point");
    try (URLClassLoader application =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, loader)) {
      Object point = application.loadClass("Old$Point").getConstructor().newInstance();
      assertThat(copy(new Tuple2<>("k", point), settings, application))
          .hasToString("(k,-7 serialized [a])");

      Object stranded = application.loadClass("Old$Stranded").getConstructor().newInstance();
      assertThatThrownBy(() -> copy(stranded, settings, application))
          .hasMessageContainingAll("Kryo 4", "writeInts", "Compile it against");
    }
  }

  static final class Login implements Serializable {
    String user = "";
    String session = "";
  }

  /** Rounds, which shows that it ran. */
  public static final class WholeNumbers extends Serializer<BigDecimal> {
    @Override
    public void write(Kryo kryo, Output out, BigDecimal number) {
      out.writeLong(number.longValue());
    }

    @Override
    public BigDecimal read(Kryo kryo, Input in, Class<? extends BigDecimal> type) {
      return BigDecimal.valueOf(in.readLong());
    }
  }

  public static final class Rounding implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.addDefaultSerializer(BigDecimal.class, WholeNumbers.class);
    }
  }

  public static final class Forgetful extends KryoSerializer {
    public Forgetful(SparkConf conf) {
      super(conf);
    }

    @Override
    public Kryo newKryo() {
      Kryo kryo = super.newKryo();
      ((FieldSerializer<?>) kryo.getSerializer(Login.class)).removeField("session");
      return kryo;
    }
  }

  @Test
  void aSubclassOfKryoSerializerAndARegistratorBothPrecedeTheCodecs() {
    Login login = new Login();
    login.user = "ada";
    login.session = "s1";
    Map<String, String> settings =
        Map.of(SERIALIZER, Forgetful.class.getName(), REGISTRATOR, Rounding.class.getName());
    Object[] copy = (Object[]) copy(new Object[] {login, new BigDecimal("2.5")}, settings, loader);
    assertThat(((Login) copy[0]).user).isEqualTo("ada");
    assertThat(((Login) copy[0]).session).isEmpty();
    assertThat(copy[1]).isEqualTo(BigDecimal.valueOf(2));
  }

  @Test
  void aWrongClassInASettingIsNamed() {
    assertThatThrownBy(() -> copy(new Login(), Map.of(REGISTRATOR, "com.example.Gone"), loader))
        .hasMessageContainingAll(REGISTRATOR, "com.example.Gone", "--jars");
    assertThatThrownBy(() -> copy(new Login(), Map.of(SERIALIZER, "java.lang.String"), loader))
        .hasMessageContainingAll(SERIALIZER, "is not a " + KryoSerializer.class.getName());
  }

  @Test
  void theSerializersWorkOnTheirOwn() {
    SparkConf conf = new SparkConf(false).set(REGISTRATOR, Rounding.class.getName());
    ClassTag<BigDecimal> tag = ClassTag.apply(BigDecimal.class);
    BigDecimal number = new BigDecimal("2.5");
    SerializerInstance kryo = new KryoSerializer(conf).newInstance();
    SerializerInstance java = new JavaSerializer(conf).newInstance();
    assertThat(kryo.deserialize(kryo.serialize(number, tag), tag)).isEqualTo("2");
    assertThat(java.deserialize(java.serialize(number, tag), loader, tag)).isEqualTo("2.5");
    assertThat(new KryoSerializer(conf).newKryo().getSerializer(BigDecimal.class))
        .isInstanceOf(WholeNumbers.class);
  }
}
