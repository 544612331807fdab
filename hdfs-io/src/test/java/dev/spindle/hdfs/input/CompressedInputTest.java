package dev.spindle.hdfs.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.hdfs.Engine;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.bzip2.CBZip2OutputStream;
import org.apache.hadoop.mapred.TextInputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyFramedOutputStream;

class CompressedInputTest {
  private static final List<String> LINES =
      IntStream.range(0, 60_000).mapToObj(number -> "line " + number).toList();
  private static final String TEXT = String.join("\n", LINES) + "\n";

  private final Engine engine = new Engine();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "deflate", "snappy", "lz4", "zst"})
  void readsEveryMemberOfAConcatenatedArchive(String suffix) throws IOException {
    Path file =
        Engine.write(
            folder.resolve("all." + suffix),
            join(compress(suffix, "first\n"), compress(suffix, ""), compress(suffix, TEXT)));
    assertThat(String.join("\n", engine.lines(file, 3)) + "\n").isEqualTo("first\n" + TEXT);
    assertThat(engine.wholeTexts(file)).containsExactly("first\n" + TEXT);
    assertThat(
            engine.driver.collect(
                engine
                    .inputs
                    .<LongWritable, Text>hadoopFile(
                        engine.conf, file.toString(), TextInputFormat.class, 1)
                    .map(pair -> pair._2().toString())))
        .hasSize(LINES.size() + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "deflate", "snappy", "lz4", "zst"})
  void anArchiveThatIsCutAnywhereNamesItsFile(String suffix) throws IOException {
    byte[] whole = compress(suffix, "one\ntwo\n");
    for (int length = 1; length < whole.length; length++) {
      Path file = Engine.write(folder.resolve("cut." + suffix), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> engine.lines(file, 2), "cut to %d of %d bytes", length, whole.length)
          .hasMessageContaining("Cannot read file:" + file);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "deflate", "snappy", "lz4", "zst"})
  void plainTextUnderAnArchivesNameIsRefusedAndAnEmptyFileIsEmpty(String suffix)
      throws IOException {
    Path file = Engine.write(folder.resolve("plain." + suffix), "this was never compressed\n");
    assertThatThrownBy(() -> engine.lines(file)).hasMessageContaining("Cannot read file:" + file);
    Engine.write(file, "");
    assertThat(engine.lines(file)).isEmpty();
    assertThat(engine.wholeTexts(file)).containsExactly("");
  }

  @Test
  void damagedFilesAreSkippedOnRequest() throws IOException {
    Engine.write(folder.resolve("a.gz"), Arrays.copyOf(compress("gz", "lost\n"), 11));
    Engine.write(folder.resolve("b.gz"), compress("gz", "kept\n"));
    try (Engine lenient = new Engine("spark.files.ignoreCorruptFiles", "true")) {
      assertThat(lenient.lines(folder)).containsExactly("kept");
      assertThat(lenient.wholeTexts(folder)).containsExactly("kept\n");
    }
  }

  @Test
  void gzipUnderAnotherNameSaysSo() throws IOException {
    Path file = Engine.write(folder.resolve("data.txt"), compress("gz", TEXT));
    assertThatThrownBy(() -> engine.lines(file))
        .hasMessageContainingAll("Byte 1 of", "looks like gzip");
  }

  @Test
  void readsTheFramesOfTheCommandLineTools() throws IOException {
    try (OutputStream lz4 =
            new LZ4FrameOutputStream(Files.newOutputStream(folder.resolve("a.lz4")));
        OutputStream snappy =
            new SnappyFramedOutputStream(Files.newOutputStream(folder.resolve("b.snappy")));
        OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("c.GZ")))) {
      lz4.write('a');
      snappy.write('b');
      gzip.write('c');
    }
    assertThat(engine.lines(folder)).containsExactly("a", "b", "c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "||"})
  void bzip2GivesTheSameLinesWhereverSplitsAndBlocksEnd(String delimiter) throws IOException {
    // Each member is a block, so these end before, inside and after a line end.
    List<String> blocks =
        List.of("a\r", "\nb", "\r\nc\r", "d\n", "e|", "|f||", "|g", "h", "||||i\n", "\n");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String block : blocks) {
      bytes.write(compress("bz2", block));
    }
    Path file = Engine.write(folder.resolve("blocks.bz2"), bytes.toByteArray());
    engine.conf.set("textinputformat.record.delimiter", delimiter);
    List<String> expected =
        engine.lines(Engine.write(folder.resolve("plain"), String.join("", blocks)));
    for (int splits : new int[] {1, 2, 3, 5, 7, 11, 30, bytes.size()}) {
      assertThat(engine.lines(file, splits)).as("%d splits", splits).isEqualTo(expected);
    }
  }

  @Test
  void bzip2IsSharedBetweenPartitionsAsHadoopSharesIt() throws IOException {
    Path file = folder.resolve("large.bz2");
    try (OutputStream out = Files.newOutputStream(file)) {
      BZip2Codec.writeHeader(out);
      try (OutputStream blocks = new CBZip2OutputStream(out, 1)) {
        blocks.write(TEXT.getBytes(UTF_8));
      }
    }
    List<Long> counts =
        engine.driver.runJob(
            engine.inputs.textFile(engine.conf, file.toString(), 4),
            (records, task) -> records.count());
    assertThat(counts)
        .hasSize(4)
        .doesNotContain(0L)
        .isEqualTo(
            engine.driver.runJob(
                engine.inputs.hadoopFile(engine.conf, file.toString(), TextInputFormat.class, 4),
                (records, task) -> records.count()));
    assertThat(engine.lines(file, 4)).isEqualTo(LINES);
  }

  private byte[] compress(String suffix, String text) throws IOException {
    CompressionCodec codec =
        new CompressionCodecFactory(HadoopConfigurations.snapshot(engine.conf))
            .getCodec(new org.apache.hadoop.fs.Path("file." + suffix));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = codec.createOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static byte[] join(byte[]... members) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Arrays.stream(members).forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }
}
