package dev.spindle.sql.source.line;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.input.FilePart;
import dev.spindle.hdfs.input.SplitReader;
import dev.spindle.hdfs.text.TextRules;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.file.DataFile;
import dev.spindle.sql.source.file.FileContents;
import dev.spindle.sql.source.file.FileSet;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.jspecify.annotations.Nullable;

/** The lines of a table's files. */
final class FileInput implements LineInput {
  private static final double GUESSED_VALUE_BYTES = 10;
  private static final double GUESSED_COMPRESSION = 4;

  private final FileSet set;
  private final TextRules rules;
  private final boolean formatSplits;

  FileInput(FileSet set, Options options, boolean formatSplits) {
    this.set = set;
    this.formatSplits = formatSplits;
    Settings settings = set.context().settings();
    rules =
        new TextRules(
            settings,
            set.shared().readOnly(),
            LineWriter.charset(options).or(() -> settings.find(InputOutputSettings.CHARSET)),
            "the option encoding",
            options.find("lineSep").orElse(""),
            "the option lineSep");
  }

  @Override
  public <R> Optional<R> first(Lines.Reader<Optional<R>> reader) throws IOException {
    for (DataFile file : set.files()) {
      FilePart whole = FilePart.of(file.status(), 0, file.status().getLen());
      try (FileLines lines = new FileLines(whole, set.shared(), rules, () -> {})) {
        Optional<R> found = reader.read(lines);
        if (found.isPresent()) {
          return found;
        }
      } catch (IOException e) {
        set.errors().skipOrThrow(e, whole.path());
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
    return Optional.empty();
  }

  @Override
  public <R> List<R> each(Lines.Reader<R> reader) {
    return set.context()
        .driver()
        .collect(
            set.<R>read(
                this::canSplit,
                opener(lines -> Cursor.of(List.of(reader.read(lines)).iterator()))));
  }

  @Override
  public AnalysisFailure lacksSchema(String format) {
    return set.lacksSchema(format);
  }

  FileContents contents(LineFormat.Bound bound) {
    return new FileContents() {
      @Override
      public List<Field> fields() {
        return bound.fields();
      }

      @Override
      public boolean canSplit(FileStatus file) {
        return FileInput.this.canSplit(file);
      }

      @Override
      public Statistics statistics() {
        double bytes =
            set.files().stream()
                .map(DataFile::status)
                .mapToDouble(
                    file -> file.getLen() * (codecOf(file) == null ? 1 : GUESSED_COMPRESSION))
                .sum();
        return Statistics.ofRows(
            bytes / (GUESSED_VALUE_BYTES * Math.max(1, fields().size())), fields());
      }

      @Override
      public Opener scan(int[] columns, List<Expression> filters) {
        return opener(bound.scan().apply(columns));
      }
    };
  }

  private boolean canSplit(FileStatus file) {
    CompressionCodec codec = codecOf(file);
    return formatSplits
        && rules.allowsSplitting()
        && (codec == null || codec instanceof SplittableCompressionCodec);
  }

  private @Nullable CompressionCodec codecOf(FileStatus file) {
    return set.shared().codecOf(file.getPath());
  }

  private <T> FileContents.Opener opener(Lines.Reader<Cursor<T>> reader) {
    SharedConfiguration shared = set.shared();
    TextRules textRules = rules;
    return (part, task) ->
        new Records<>(new FileLines(part, shared, textRules, task::checkNotAborted), reader);
  }

  private static final class Records<T> implements SplitReader {
    private final FileLines lines;
    private final Lines.Reader<Cursor<T>> reader;
    private Cursor<T> records = Cursor.empty();

    Records(FileLines lines, Lines.Reader<Cursor<T>> reader) {
      this.lines = lines;
      this.reader = reader;
    }

    @Override
    public void open() throws Exception {
      lines.open();
      records = reader.read(lines);
    }

    @Override
    public @Nullable Object read() throws Exception {
      return records.next();
    }

    @Override
    public int recordsIn(@Nullable Object record) {
      return record instanceof Batch batch ? batch.size() : 0;
    }

    @Override
    public long bytesRead() throws IOException {
      return lines.bytesRead();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }
}
