package dev.spindle.hdfs.output;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * A folder that saves add to or replace. A replacement is written in full to a hidden folder, so
 * the job may read the old data, and only then takes its place by renames, which a failure undoes.
 */
public final class OutputFolder {
  private static final Logger LOG = LogManager.getLogger(OutputFolder.class);

  private final Driver driver;
  private final Configuration conf;
  private final Path folder;
  private final FileSystem files;

  private record Move(Path from, Path to) {}

  public OutputFolder(Driver driver, Configuration conf, String path) throws IOException {
    this.driver = driver;
    this.conf = conf;
    folder = FileSystems.qualify(path, conf);
    files = FileSystems.get(folder, conf);
  }

  /**
   * What a lost driver of this application saved does not count, since this run repeats its work.
   */
  public boolean isTaken() throws IOException {
    Optional<OutputJournal> journal = OutputJournal.of(driver.settings(), conf);
    if (journal.isPresent()) {
      journal.get().removeIfSavedEarlier(folder);
    }
    return files.exists(folder);
  }

  /** The writer must choose names that no earlier save has used. */
  public <T> void add(RDD<T> rdd, TaskFiles.Writer<T> writer) throws Exception {
    if (files.exists(folder)) {
      requireFolder();
    }
    save(rdd, writer, folder);
  }

  public <T> void replace(RDD<T> rdd, TaskFiles.Writer<T> writer) throws Exception {
    if (!files.exists(folder)) {
      save(rdd, writer, folder);
      return;
    }
    if (folder.isRoot()) {
      throw new SpindleException(
          "Cannot overwrite %s, the root of a file system.".formatted(folder));
    }
    FileStatus old = files.getFileStatus(folder);
    Path aside = hiddenIn(folder.getParent(), "old");
    // Inside, the new data has the old one's protection, quota and encryption from its first byte.
    Path staged = hiddenIn(old.isDirectory() ? folder : folder.getParent(), "new");
    try {
      save(rdd, writer, staged);
      if (old.isDirectory()) {
        files.setPermission(staged, old.getPermission());
      }
      moveAllOrNone(
          List.of(
              new Move(folder, aside),
              new Move(
                  old.isDirectory() ? FileSystems.child(aside, staged.getName()) : staged, folder)),
          aside);
    } catch (Throwable failure) {
      CleanUp.after(failure, () -> OutputJob.delete(files, staged));
      throw failure;
    }
    discard(aside);
  }

  /** Replaces only those folders, {@code depth} levels down, that the writer puts files in. */
  public <T> void replaceWritten(RDD<T> rdd, TaskFiles.Writer<T> writer, int depth)
      throws Exception {
    if (!files.exists(folder)) {
      save(rdd, writer, folder);
      return;
    }
    requireFolder();
    Path aside = hiddenIn(folder, "old");
    Path staged = hiddenIn(folder, "new");
    try {
      save(rdd, writer, staged);
      List<Move> moves = new ArrayList<>();
      planMoves(staged, folder, aside, depth, moves);
      moveAllOrNone(moves, aside);
    } catch (Throwable failure) {
      CleanUp.after(failure, () -> OutputJob.delete(files, staged));
      throw failure;
    }
    discard(staged);
    discard(aside);
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  private <T> void save(RDD<T> rdd, TaskFiles.Writer<T> writer, Path target) throws Exception {
    JobConf job = HadoopConfigurations.snapshot(conf);
    FileOutputFormat.setOutputPath(job, target);
    new OutputJob(driver, job, new FilesOutput<>(writer)).run(rdd);
  }

  private void requireFolder() throws IOException {
    if (!files.getFileStatus(folder).isDirectory()) {
      throw new SpindleException(
          "Cannot add files to %s, which is a file and no folder.".formatted(folder));
    }
  }

  private void planMoves(Path staged, Path target, Path aside, int depth, List<Move> moves)
      throws IOException {
    for (FileStatus entry : files.listStatus(staged)) {
      String name = entry.getPath().getName();
      Path place = FileSystems.child(target, name);
      if (!files.exists(place)) {
        moves.add(new Move(entry.getPath(), place));
      } else if (entry.isDirectory() && depth > 1) {
        planMoves(entry.getPath(), place, FileSystems.child(aside, name), depth - 1, moves);
      } else if (!name.equals(FileOutputCommitter.SUCCEEDED_FILE_NAME)) {
        moves.add(new Move(place, FileSystems.child(aside, name)));
        moves.add(new Move(entry.getPath(), place));
      }
    }
  }

  private void moveAllOrNone(List<Move> moves, Path aside) throws IOException {
    Deque<Move> done = new ArrayDeque<>();
    try {
      for (Move move : moves) {
        rename(move.from(), move.to());
        done.push(move);
      }
    } catch (Throwable failure) {
      CleanUp.after(failure, () -> undo(done, aside));
      throw failure;
    }
  }

  private void undo(Deque<Move> done, Path aside) throws IOException {
    try {
      for (Move move : done) {
        rename(move.to(), move.from());
      }
    } catch (IOException e) {
      LOG.error("Could not put back the old data of {}. It is in {}.", folder, aside);
      throw e;
    }
    OutputJob.delete(files, aside);
  }

  private void rename(Path from, Path to) throws IOException {
    files.mkdirs(to.getParent());
    // Onto a folder that another job has just made, a rename would move into it.
    if (files.exists(to) || !files.rename(from, to)) {
      throw new IOException("Cannot rename %s to %s".formatted(from, to));
    }
  }

  /** The save has succeeded by now, so what cannot be removed is no reason to fail it. */
  private void discard(Path hidden) {
    try {
      OutputJob.delete(files, hidden);
    } catch (IOException e) {
      LOG.warn("Could not remove {}, which is no longer needed: {}", hidden, e.toString());
    }
  }

  private static Path hiddenIn(Path parent, String role) {
    return FileSystems.child(parent, ".spindle-" + role + "-" + UUID.randomUUID());
  }
}
