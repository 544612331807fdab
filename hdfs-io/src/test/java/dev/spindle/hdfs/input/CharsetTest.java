package dev.spindle.hdfs.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.hdfs.Engine;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CharsetTest {
  private static final String CHARSET = "spindle.input.charset";
  private static final String REPLACE = "spindle.input.replaceInvalidBytes";

  @TempDir Path folder;

  @Test
  void invalidBytesFailWithTheFileTheOffsetAndTheSettings() throws IOException {
    Path file =
        Engine.write(
            folder.resolve("latin"),
            ("plain\n".repeat(100) + "café\n").getBytes(StandardCharsets.ISO_8859_1));
    String[] expected = {"Byte 603 of file:" + file, "UTF-8", CHARSET, REPLACE};
    try (Engine engine = new Engine()) {
      assertThatThrownBy(() -> engine.lines(file, 7)).hasMessageContainingAll(expected);
      assertThatThrownBy(() -> engine.wholeTexts(file)).hasMessageContainingAll(expected);
    }
    try (Engine engine = new Engine(REPLACE, "true")) {
      assertThat(engine.lines(file, 7)).endsWith("caf\uFFFD");
    }
  }

  @Test
  void skippingDamagedFilesDoesNotHideTheWrongCharset() throws IOException {
    Path file = Engine.write(folder.resolve("latin"), new byte[] {'a', (byte) 0xE9, '\n'});
    try (Engine engine = new Engine("spark.files.ignoreCorruptFiles", "true")) {
      assertThatThrownBy(() -> engine.lines(file)).hasMessageContaining(CHARSET);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ISO-8859-1,café,true",
    "windows-1252,5 €,true",
    "GBK,中文,true",
    "Shift_JIS,ポ表,true",
    "UTF-16,上😀,false",
    "UTF-16LE,上😀,false",
    "x-UTF-16LE-BOM,é,false",
    "UTF-32,😀,false",
    "IBM037,é,false",
    "ISO-2022-JP,日本,false"
  })
  void readsTheChosenCharset(String charset, String word, boolean splits) throws IOException {
    List<String> lines = IntStream.range(0, 5_000).mapToObj(number -> word + number).toList();
    String text = String.join("\r\n", lines);
    Path file = Engine.write(folder.resolve("export"), text.getBytes(Charset.forName(charset)));
    try (Engine engine = new Engine(CHARSET, charset)) {
      assertThat(engine.lines(file, 7)).isEqualTo(lines);
      assertThat(engine.inputs.textFile(engine.conf, file.toString(), 7).partitionCount())
          .isEqualTo(splits ? 7 : 1);
      assertThat(engine.wholeTexts(file)).containsExactly(text);
    }
  }

  @Test
  void aDelimiterIsNotFoundInsideAWideCharacter() throws IOException {
    // The second byte of this letter is that of a bar.
    Path file =
        Engine.write(folder.resolve("export"), "ポ|ポポ|ポ".getBytes(Charset.forName("Shift_JIS")));
    try (Engine engine = new Engine(CHARSET, "Shift_JIS")) {
      engine.conf.set("textinputformat.record.delimiter", "|");
      assertThat(engine.lines(file, 4)).containsExactly("ポ", "ポポ", "ポ");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16,UTF-16",
    "x-UTF-16LE-BOM,UTF-16",
    "UTF-16LE,UTF-16LE",
    "UTF-16BE,UTF-16BE",
    "X-UTF-32LE-BOM,UTF-32"
  })
  void wideFilesAreRefusedWithTheCharsetToSet(String charset, String advised) throws IOException {
    Path file =
        Engine.write(folder.resolve("export"), "id,name\n1,a\n".getBytes(Charset.forName(charset)));
    try (Engine engine = new Engine(REPLACE, "true")) {
      assertThatThrownBy(() -> engine.lines(file, 2))
          .hasMessageContaining(CHARSET + "=" + advised + ",");
      assertThatThrownBy(() -> engine.wholeTexts(file)).hasMessageContaining(file.toString());
    }
    try (Engine engine = new Engine(CHARSET, advised)) {
      assertThat(engine.lines(file, 2)).containsExactly("id,name", "1,a");
    }
  }

  @Test
  void aCutOffWideCharacterNamesItsOffset() throws IOException {
    Path file =
        Engine.write(
            folder.resolve("export"),
            Arrays.copyOf("x".repeat(20_000).getBytes(StandardCharsets.UTF_16LE), 39_999));
    try (Engine engine = new Engine(CHARSET, "UTF-16LE")) {
      assertThatThrownBy(() -> engine.lines(file)).hasMessageContaining("Byte 39998 of");
    }
  }

  @Test
  void wholeFilesLoseTheirMarkAndHaveALimit() throws IOException {
    Path file = Engine.write(folder.resolve("marked"), "\uFEFFa\r\nb");
    try (Engine engine = new Engine("spindle.input.maxTextSize", "7")) {
      assertThat(engine.wholeTexts(file)).containsExactly("a\r\nb");
      Engine.write(file, "12345678");
      assertThatThrownBy(() -> engine.wholeTexts(file))
          .hasMessageContainingAll(file.toString(), "larger than 7 B");
    }
  }

  @Test
  void hadoopsLimitOnLinesFailsInsteadOfDroppingThem() throws IOException {
    Path file = Engine.write(folder.resolve("long"), "a\n0123456789\n");
    try (Engine engine = new Engine()) {
      engine.conf.setInt("mapreduce.input.linerecordreader.line.maxlength", 5);
      assertThatThrownBy(() -> engine.lines(file))
          .hasMessageContainingAll(file.toString(), "line.maxlength");
    }
  }
}
