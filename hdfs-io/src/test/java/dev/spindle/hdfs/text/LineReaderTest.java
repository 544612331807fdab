package dev.spindle.hdfs.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.LineRecordReader;
import org.junit.jupiter.api.Test;

class LineReaderTest {
  private static final String BOM = "\uFEFF";

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "a",
            "bcdefghij",
            "\n",
            "\r",
            "\r\n",
            "\t",
            "\f",
            "\u000b",
            "é",
            "日",
            "😀",
            "\uFFFD",
            "<",
            "<>",
            "<->",
            BOM)
        .list()
        .ofMaxSize(14)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<String> delimitersWithoutOverlap() {
    return Arbitraries.of("", "", "", "a", "\r\n", "<>", "<->", "é");
  }

  @Property(tries = 120, seed = "11")
  void everySplitHasTheLinesThatHadoopGivesIt(
      @ForAll("texts") String text, @ForAll("delimitersWithoutOverlap") String delimiter)
      throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    Configuration conf = HadoopConfigurations.snapshot(new Configuration(false));
    TextRules rules = rules(delimiter);
    Path file = Files.write(Files.createTempFile("lines", ""), bytes);
    try {
      for (int size = 1; size <= bytes.length; size++) {
        for (int start = 0; start < bytes.length; start += size) {
          int length = Math.min(size, bytes.length - start);
          assertThat(read(bytes, start, length, rules, 1 + size % 9))
              .as("%d bytes from %d", length, start)
              .isEqualTo(readWithHadoop(conf, file, start, length, delimiter));
        }
      }
    } finally {
      Files.delete(file);
    }
  }

  @Provide
  Arbitrary<String> repetitive() {
    return Arbitraries.strings().withChars("xxy").ofMaxLength(40);
  }

  @Provide
  Arbitrary<String> anyDelimiters() {
    return Arbitraries.strings().withChars("xy").ofMinLength(1).ofMaxLength(4);
  }

  @Property(tries = 500, seed = "12")
  void anyDelimiterGivesTheSameRecordsAtEverySplitSize(
      @ForAll("repetitive") String text, @ForAll("anyDelimiters") String delimiter)
      throws IOException {
    List<String> expected = new ArrayList<>(List.of(text.split(delimiter, -1)));
    if (expected.get(expected.size() - 1).isEmpty()) {
      expected.remove(expected.size() - 1);
    }
    assertAtEverySplitSize(text, delimiter, expected.toArray(String[]::new));
  }

  @Test
  void delimitersThatOverlapThemselvesOrTheirPrefix() throws IOException {
    assertAtEverySplitSize("k1|||k2||k3|||", "||", "k1", "|k2", "k3", "|");
    assertAtEverySplitSize("k1|||k2||k3|||", "|||", "k1", "k2||k3");
    assertAtEverySplitSize("xxxyz", "xxy", "x", "z");
  }

  @Test
  void everyLineEndAndAByteOrderMark() throws IOException {
    assertAtEverySplitSize("a\r\nb\rc\n\nd", "", "a", "b", "c", "", "d");
    assertAtEverySplitSize(BOM + "a\n" + BOM + "b\r", "", "a", BOM + "b");
    assertAtEverySplitSize(BOM, "");
  }

  @Test
  void linesOfAnyLengthCrossBuffers() throws IOException {
    Random random = new Random(5);
    List<String> lines = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    while (text.length() < 2_000_000) {
      String line =
          "-"
              + (random.nextInt(5) == 0 ? "é" : "e")
                  .repeat(random.nextInt(1 << random.nextInt(18)));
      lines.add(line);
      text.append(line).append(List.of("\n", "\n", "\r", "\r\n").get(random.nextInt(4)));
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    for (int size : new int[] {4_099, 65_536, 300_000, bytes.length}) {
      assertThat(readAll(bytes, size, rules(""), Integer.MAX_VALUE)).isEqualTo(lines);
    }
  }

  @Test
  void aLineMayReachTheLimitButNotPassIt() throws IOException {
    TextRules rules =
        new TextRules(
            new Settings(Map.of("spindle.input.maxTextSize", "4")), new Configuration(false));
    assertThat(readAll("abcd\r\nefgh\nijkl".getBytes(UTF_8), 100, rules, 1))
        .containsExactly("abcd", "efgh", "ijkl");
    assertThatThrownBy(() -> readAll("ab\nabcde\nab\n".getBytes(UTF_8), 100, rules, 100))
        .hasMessageContainingAll("byte 3 of the file", "4 B", "spindle.input.maxTextSize");
  }

  @Test
  void anEndlessLineIsRefusedByItsSplitAndSkippedByOthers() throws IOException {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 'x';
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            Arrays.fill(into, offset, offset + length, (byte) 'x');
            return length;
          }
        };
    TextRules rules =
        new TextRules(
            new Settings(Map.of("spindle.input.maxTextSize", "1m")), new Configuration(false));
    assertThatThrownBy(new LineReader(new Split(endless, 0, 1_000), rules, 1_000)::next)
        .hasMessageContaining("longer than 1.0 MiB");
    assertThat(new LineReader(new Split(endless, 1, 5_000_000), rules, 1_000).next()).isNull();
  }

  private static void assertAtEverySplitSize(String text, String delimiter, String... expected)
      throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    TextRules rules = rules(delimiter);
    for (int size = 1; size <= bytes.length; size++) {
      for (int readSize : new int[] {1, 3, 100}) {
        assertThat(readAll(bytes, size, rules, readSize))
            .as("splits of %d", size)
            .containsExactly(expected);
      }
    }
  }

  private static TextRules rules(String delimiter) {
    Configuration conf = new Configuration(false);
    conf.set("textinputformat.record.delimiter", delimiter);
    return new TextRules(new Settings(Map.of()), conf);
  }

  private static List<String> readAll(byte[] bytes, int splitSize, TextRules rules, int readSize)
      throws IOException {
    List<String> lines = new ArrayList<>();
    for (int start = 0; start < bytes.length; start += splitSize) {
      lines.addAll(read(bytes, start, Math.min(splitSize, bytes.length - start), rules, readSize));
    }
    return lines;
  }

  private static List<String> read(
      byte[] bytes, int start, int length, TextRules rules, int readSize) throws IOException {
    InputStream shortReads =
        new ByteArrayInputStream(bytes, start, bytes.length - start) {
          @Override
          public synchronized int read(byte[] into, int offset, int most) {
            return super.read(into, offset, Math.min(most, readSize));
          }
        };
    LineReader reader =
        new LineReader(new Split(shortReads, start, length), rules, bytes.length - start);
    List<String> lines = new ArrayList<>();
    for (String line = reader.next(); line != null; line = reader.next()) {
      lines.add(line);
    }
    return lines;
  }

  private static List<String> readWithHadoop(
      Configuration conf, Path file, int start, int length, String delimiter) throws IOException {
    FileSplit split =
        new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), start, length, new String[0]);
    List<String> lines = new ArrayList<>();
    try (LineRecordReader reader =
        new LineRecordReader(conf, split, delimiter.isEmpty() ? null : delimiter.getBytes(UTF_8))) {
      Text line = new Text();
      while (reader.next(new LongWritable(), line)) {
        lines.add(line.toString());
      }
    }
    return lines;
  }

  private record Split(InputStream stream, long offset, long length) implements SplitBytes {
    @Override
    public boolean startsFile() {
      return offset == 0;
    }

    @Override
    public String name() {
      return "the file";
    }
  }
}
