package dev.spindle.sql.source.file;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.lineage.Source;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.input.FilePart;
import dev.spindle.hdfs.input.ReadErrors;
import dev.spindle.hdfs.input.SplitCursor;
import dev.spindle.sql.source.SourceSettings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** Cuts large files and packs small ones, so that each task reads about as much. */
final class FileScan<T> implements Source<FileScan.Split, T> {
  private static final int PREFERRED_HOSTS = 3;

  private final FileSet set;
  private final List<DataFile> files;
  private final Predicate<FileStatus> canSplit;
  private final FileContents.Opener opener;
  private final Completion<T> completion;

  record Piece(FilePart part, List<@Nullable Object> partition) implements Serializable {}

  record Split(List<Piece> pieces) implements Serializable {}

  /** Adds to a file's records what its folders say. */
  interface Completion<T> extends Serializable {
    Cursor<T> apply(Cursor<T> records, List<@Nullable Object> partition);
  }

  FileScan(
      FileSet set,
      List<DataFile> files,
      Predicate<FileStatus> canSplit,
      FileContents.Opener opener,
      Completion<T> completion) {
    this.set = set;
    this.files = files;
    this.canSplit = canSplit;
    this.opener = opener;
    this.completion = completion;
  }

  @Override
  public List<Split> listSplits() throws IOException {
    Settings settings = set.context().settings();
    long openCost = settings.get(SourceSettings.OPEN_COST);
    long total = files.stream().mapToLong(file -> file.status().getLen() + openCost).sum();
    int tasks =
        settings
            .find(SourceSettings.MIN_PARTITIONS)
            .orElseGet(set.context().driver()::defaultParallelism);
    long most =
        Math.max(
            1,
            Math.min(
                settings.get(SourceSettings.MAX_PARTITION_BYTES),
                Math.max(openCost, total / tasks)));
    List<Split> splits = new ArrayList<>();
    long filled = 0;
    for (Piece piece : largestFirst(most)) {
      if (splits.isEmpty() || filled + piece.part().length() > most) {
        splits.add(new Split(new ArrayList<>()));
        filled = 0;
      }
      splits.get(splits.size() - 1).pieces().add(piece);
      filled += piece.part().length() + openCost;
    }
    return splits;
  }

  @Override
  public List<String> preferredHosts(Split split) {
    Map<String, Long> bytes = new TreeMap<>();
    for (Piece piece : split.pieces()) {
      piece.part().hosts().forEach(host -> bytes.merge(host, piece.part().length(), Long::sum));
    }
    return bytes.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(PREFERRED_HOSTS)
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public Reader<Split, T> reader() {
    return new Pieces<>(opener, completion, set.errors());
  }

  private List<Piece> largestFirst(long most) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (DataFile file : files) {
      long length = file.status().getLen();
      long step = length > most && canSplit.test(file.status()) ? most : length;
      for (long start = 0; start < length; start += step) {
        pieces.add(
            new Piece(
                FilePart.of(file.status(), start, Math.min(step, length - start)),
                file.partition()));
      }
    }
    pieces.sort(Comparator.comparingLong(piece -> -piece.part().length()));
    return pieces;
  }

  private record Pieces<T>(FileContents.Opener opener, Completion<T> completion, ReadErrors errors)
      implements Reader<Split, T> {
    @Override
    public Cursor<T> open(Split split, RunningTask task) {
      return Cursor.concat(
          split.pieces().size(),
          index -> {
            Piece piece = split.pieces().get(index);
            String path = piece.part().path();
            try {
              return completion.apply(
                  SplitCursor.open(opener.open(piece.part(), task), path, errors, task),
                  piece.partition());
            } catch (FileNotFoundException e) {
              throw new SpindleException(
                  "%s has vanished since its table was loaded. If the folder was overwritten, load it again."
                      .formatted(path),
                  e);
            }
          });
    }
  }
}
