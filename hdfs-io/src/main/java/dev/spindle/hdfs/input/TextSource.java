package dev.spindle.hdfs.input;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Sizes;
import dev.spindle.core.lineage.Source;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.text.LineReader;
import dev.spindle.hdfs.text.TextRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** The lines of text files, in the splits that TextInputFormat makes. */
final class TextSource implements Source<FilePart, String> {
  private static final long LARGE_ARCHIVE = 1L << 30;
  private static final Logger LOG = LogManager.getLogger(TextSource.class);

  private final Input input;
  private final String paths;
  private final int minPartitions;
  private final TextRules rules;

  TextSource(Input input, String paths, int minPartitions) {
    this.input = input;
    this.paths = paths;
    this.minPartitions = minPartitions;
    rules = new TextRules(input.settings(), input.conf());
  }

  @Override
  public List<FilePart> listSplits() throws IOException {
    List<FileStatus> files = input.files(InputFiles.Failure.MAPRED).files(paths);
    long evenShare =
        files.stream().mapToLong(FileStatus::getLen).sum() / Math.max(1, minPartitions);
    List<FilePart> parts = new ArrayList<>();
    for (FileStatus file : files) {
      if (!input.keepsSplitOf(file.getLen())) {
        continue;
      }
      CompressionCodec codec = input.shared().codecOf(file.getPath());
      boolean splits =
          rules.allowsSplitting() && (codec == null || codec instanceof SplittableCompressionCodec);
      if (!splits && file.getLen() > LARGE_ARCHIVE) {
        LOG.warn(
            "One task must read all {} of {}, since its compression or charset cannot be split",
            Sizes.format(file.getLen()),
            file.getPath());
      }
      parts.addAll(
          FilePart.cut(
              file, splits ? FilePart.partBytes(file, evenShare, input.conf()) : Long.MAX_VALUE));
    }
    return parts;
  }

  @Override
  public List<String> preferredHosts(FilePart part) {
    return part.hosts();
  }

  @Override
  public Reader<FilePart, String> reader() {
    return new Lines(input.shared(), rules, input.errors());
  }

  private record Lines(SharedConfiguration shared, TextRules rules, ReadErrors errors)
      implements Reader<FilePart, String>, SharedByTasks {
    @Override
    public Cursor<String> open(FilePart part, RunningTask task) throws Exception {
      return SplitCursor.open(
          new LinesOfPart(new PartStream(part, shared, task), rules), part.path(), errors, task);
    }
  }

  private static final class LinesOfPart implements SplitReader {
    private final PartStream bytes;
    private final TextRules rules;
    private @Nullable LineReader lines;

    LinesOfPart(PartStream bytes, TextRules rules) {
      this.bytes = bytes;
      this.rules = rules;
    }

    @Override
    public void open() throws IOException {
      bytes.open();
      lines = new LineReader(bytes, rules, bytes.sizeHint());
    }

    @Override
    public Object read() throws IOException {
      String line = requireNonNull(lines).next();
      return line == null ? Cursor.END : line;
    }

    @Override
    public long bytesRead() throws IOException {
      return bytes.bytesRead();
    }

    @Override
    public void close() throws IOException {
      bytes.close();
    }
  }
}
