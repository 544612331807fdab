package dev.spindle.sql.source.line;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.file.BatchWriter;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Serializable;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * Writes a line for each row, with the line ends, charset and compression that the options name.
 */
public final class LineWriter implements BatchWriter {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final Map<String, String> SUFFIXES =
      Map.of(
          "none",
          "",
          "uncompressed",
          "",
          "gzip",
          ".gz",
          "bzip2",
          ".bz2",
          "deflate",
          ".deflate",
          "lz4",
          ".lz4",
          "snappy",
          ".snappy",
          "zstd",
          ".zst");

  private final OutputStream out;
  private final @Nullable Writer transcoder;
  private final Format format;
  private final ByteOutput buffer = new ByteOutput(BUFFER_BYTES);
  private final RowFormat rows;

  /** Spells rows in UTF-8, without their line ends. */
  public interface RowFormat {
    void write(Vector[] columns, int row) throws IOException;
  }

  /** Makes the format of one file, which writes to the buffer. */
  public interface RowFormats extends Serializable {
    RowFormat open(ByteOutput buffer) throws IOException;
  }

  private record Format(
      String suffix,
      String codecSuffix,
      String charset,
      String lineEnd,
      @Nullable String header,
      RowFormats rows)
      implements Factory {
    @Override
    public String extension() {
      return suffix + codecSuffix;
    }

    @Override
    public BatchWriter open(OutputStream file, Configuration conf, RunningTask task)
        throws IOException {
      return new LineWriter(this, file, conf);
    }
  }

  private LineWriter(Format format, OutputStream file, Configuration conf) throws IOException {
    this.format = format;
    out =
        format.codecSuffix().isEmpty()
            ? file
            : new CompressionCodecFactory(conf)
                .getCodec(new Path("part" + format.codecSuffix()))
                .createOutputStream(file);
    Charset charset = Charset.forName(format.charset());
    transcoder =
        charset.equals(StandardCharsets.UTF_8)
            ? null
            : new OutputStreamWriter(out, charset.newEncoder());
    rows = format.rows().open(buffer);
    if (format.header() != null) {
      Utf8.write(format.header() + format.lineEnd(), buffer);
    }
  }

  /** {@code header} is each file's first line, or null. */
  public static Factory factory(
      String suffix, Options options, @Nullable String header, RowFormats rows) {
    String codec = options.find("compression", "codec").orElse("none");
    // Hadoop's classes, such as GzipCodec, stand for their names.
    String codecSuffix =
        SUFFIXES.get(
            codec
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^org\\.apache\\.hadoop\\.io\\.compress\\.(\\w+)codec$", "$1"));
    if (codecSuffix == null) {
      throw new AnalysisFailure(
          "The option compression is '%s', but must be one of %s."
              .formatted(codec, new TreeSet<>(SUFFIXES.keySet())));
    }
    return new Format(
        suffix,
        codecSuffix,
        charset(options).orElse(StandardCharsets.UTF_8).name(),
        options.find("lineSep").orElse("\n"),
        header,
        rows);
  }

  static Optional<Charset> charset(Options options) {
    SettingType<Charset> type = InputOutputSettings.CHARSET.type();
    return options.find("encoding", type).or(() -> options.find("charset", type));
  }

  @Override
  public void write(Batch batch) throws IOException {
    Vector[] columns = batch.columns().toArray(Vector[]::new);
    byte[] lineEnd = format.lineEnd().getBytes(StandardCharsets.UTF_8);
    for (int row = 0; row < batch.size(); row++) {
      rows.write(columns, row);
      buffer.write(lineEnd, 0, lineEnd.length);
      if (buffer.size() >= BUFFER_BYTES) {
        drain();
      }
    }
  }

  @Override
  public void finish() throws IOException {
    drain();
    (transcoder == null ? out : transcoder).close();
  }

  private void drain() throws IOException {
    try {
      if (transcoder == null) {
        out.write(buffer.array(), 0, buffer.size());
      } else {
        transcoder.write(new String(buffer.array(), 0, buffer.size(), StandardCharsets.UTF_8));
      }
    } catch (CharacterCodingException e) {
      throw new SpindleException(
          "The rows have a character that %s lacks. Set the option encoding to UTF-8."
              .formatted(format.charset()),
          e);
    }
    buffer.truncate(0);
  }
}
