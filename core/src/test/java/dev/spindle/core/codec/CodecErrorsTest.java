package dev.spindle.core.codec;

import static dev.spindle.core.codec.Wire.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.codec.UserClassesTest.Holder;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class CodecErrorsTest {
  @TempDir Path folder;

  @Test
  void whatCannotBeEncodedIsNamedWithItsPath() {
    Object value =
        new Tuple2<>("k", new Holder("h", new ArrayList<>(List.of(Thread.currentThread()))));
    assertThatThrownBy(() -> DEFAULT.copy(value))
        .isInstanceOf(NotSerializableFailure.class)
        .hasMessageContainingAll(
            "java.lang.Thread is not Serializable",
            "field _2",
            "field held: java.util.ArrayList",
            "an element",
            "transient");
  }

  @Test
  void aViewOrLambdaThatCannotBeEncodedGetsItsOwnRemedy() {
    assertThatThrownBy(() -> DEFAULT.copy(new HashMap<>(Map.of(1, 2)).keySet()))
        .hasMessageContaining("Copy it into");
    assertThatThrownBy(() -> DEFAULT.copy(new Holder("h", (Runnable) () -> {})))
        .hasMessageContainingAll(
            "a lambda in " + getClass().getName(), "field held", "& Serializable");
  }

  @Test
  void aFailureLeavesTheOutputAndTheEncoderUsable() {
    Encoder encoder = DEFAULT.writer.newEncoder();
    ByteOutput out = new ByteOutput(0);
    encoder.write("first", out);
    Holder holder = new Holder("h", Thread.currentThread());
    assertThatThrownBy(() -> encoder.write(holder, out)).isInstanceOf(NotSerializableFailure.class);
    holder.held = Locale.ITALY;
    encoder.write(holder, out);

    Decoder decoder = DEFAULT.writer.newDecoder();
    ByteInput in = new ByteInput(out.toByteArray());
    assertThat(decoder.read(in)).isEqualTo("first");
    assertThat(((Holder) decoder.read(in)).held).isEqualTo(Locale.ITALY);
  }

  @Test
  void aValueThatIsCutShortFailsInsteadOfEnding() {
    ByteOutput out = new ByteOutput(0);
    DEFAULT.writer.newEncoder().write(new Holder("h", Locale.ITALY), out);
    ByteInput cut = new ByteInput(Arrays.copyOf(out.array(), out.size() - 9));
    assertThatThrownBy(() -> DEFAULT.reader.newDecoder().read(cut))
        .isInstanceOf(RuntimeException.class);
  }

  @Test
  void aChainTooDeepForTheStackIsRefusedClearly() {
    Object[] chain = {};
    for (int i = 0; i < 200_000; i++) {
      chain = new Object[] {chain};
    }
    Object deep = chain;
    assertThatThrownBy(() -> DEFAULT.copy(deep))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("nested too deeply");
  }

  @Test
  void aCycleThatNeitherFallbackCanHoldIsRefusedClearly() {
    UserClassesTest.Tagged list = new UserClassesTest.Tagged();
    list.add(new Holder("h", list));
    assertThatThrownBy(() -> DEFAULT.copy(list))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("a cycle");
  }

  @Test
  void anEmptyClassTableTakesOneByte() {
    Encoder encoder = DEFAULT.writer.newEncoder();
    encoder.write(new Tuple2<>("a", new double[1]), new ByteOutput(0));
    ByteOutput table = new ByteOutput(0);
    encoder.writeClassTable(table);
    assertThat(table.size()).isEqualTo(1);
  }

  @Test
  void aMissingOrChangedClassIsNamed() throws Exception {
    try (URLClassLoader first = compile("first", "int a;");
        URLClassLoader second = compile("second", "long b;")) {
      Object row = first.loadClass("Row").getConstructor().newInstance();
      Settings settings = new Settings(Map.of());
      for (Object value : List.of(row, List.of(row, Locale.ITALY))) {
        byte[] bytes = new Codecs(settings, first).toBytes(value);
        assertThat(new Codecs(settings, first).fromBytes(bytes)).hasSameClassAs(value);
        assertThatThrownBy(() -> DEFAULT.reader.fromBytes(bytes))
            .hasMessageContainingAll("Class Row is not on the class path", "--jars");
        assertThatThrownBy(() -> new Codecs(settings, second).fromBytes(bytes))
            .hasMessageContaining("Class Row is not the same");
      }
      byte[] closure =
          JavaSerialization.serialize(
              new Object[] {row.getClass().getMethod("lambda").invoke(row)});
      assertThatThrownBy(() -> JavaSerialization.deserialize(closure, getClass().getClassLoader()))
          .hasMessageContaining("Class Row is not on the class path");
    }
  }

  private URLClassLoader compile(String version, String field) throws IOException {
    Path classes = Files.createDirectory(folder.resolve(version));
    Path source =
        Files.writeString(
            classes.resolve("Row.java"),
            """
        public class Row implements java.io.Serializable {
          %s
          public Object lambda() { return (Runnable & java.io.Serializable) () -> {}; }
        }
        """
                .formatted(field));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classes.toString(), source.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }
}
