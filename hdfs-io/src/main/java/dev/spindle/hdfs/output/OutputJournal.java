package dev.spindle.hdfs.output;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The output folders that an application has made, kept where a later run of its driver finds them.
 * Entries are folders, which cost one call to make and are never half written.
 *
 * <pre>
 * begun-KEY/PIECE/PIECE...  is being written; the pieces spell its path
 * saved-KEY-TIME            was completed by this run, and last changed at TIME
 * earlier-KEY-TIME          the same for an earlier run, so this one may replace it
 * </pre>
 */
public final class OutputJournal {
  private static final Logger LOG = LogManager.getLogger(OutputJournal.class);
  private static final String BEGUN = "begun-";
  private static final String SAVED = "saved-";
  private static final String EARLIER = "earlier-";

  /** Within every file system's limit on a name. */
  private static final int PIECE_LENGTH = 200;

  private static final String LAST_PIECE = "=";

  private final Path journal;
  private final FileSystem files;
  private final Configuration conf;

  /** {@code journal} need not exist. */
  public OutputJournal(URI journal, Configuration conf) throws IOException {
    this.journal = new Path(journal);
    this.files = FileSystems.get(this.journal, conf);
    this.conf = conf;
  }

  static Optional<OutputJournal> of(Settings settings, Configuration conf) throws IOException {
    Optional<String> folder = settings.find(InputOutputSettings.JOURNAL);
    return folder.isEmpty()
        ? Optional.empty()
        : Optional.of(new OutputJournal(URI.create(folder.get()), conf));
  }

  /** For when the driver is gone: removes the folders that it left half written. */
  public void recover() throws IOException {
    for (Path entry : list(journal, BEGUN)) {
      Optional<Path> output = outputOf(entry);
      if (output.isEmpty()) {
        files.delete(entry, true);
      } else if (fileSystem(output.get())
          .exists(new Path(output.get(), FileOutputCommitter.SUCCEEDED_FILE_NAME))) {
        saved(output.get());
      } else {
        LOG.warn("Removing {}, which a lost driver left half written.", output.get());
        OutputJob.delete(fileSystem(output.get()), output.get());
        abandoned(output.get());
      }
    }
    for (Path entry : list(journal, SAVED)) {
      files.rename(entry, new Path(journal, EARLIER + entry.getName().substring(SAVED.length())));
    }
  }

  /** Removes a folder if an earlier run saved it and nothing has changed it since. */
  void removeIfSavedEarlier(Path output) throws IOException {
    Optional<Path> entry = completed(EARLIER, output);
    if (entry.isPresent() && files.exists(entry.get())) {
      LOG.warn("Replacing {}, which a lost driver of this application saved.", output);
      begun(output);
      // First, so that a folder that is removed only in part does not pass for complete.
      fileSystem(output).delete(new Path(output, FileOutputCommitter.SUCCEEDED_FILE_NAME), false);
      OutputJob.delete(fileSystem(output), output);
      files.delete(entry.get(), true);
    }
  }

  /** To be called before the folder is made. */
  void begun(Path output) throws IOException {
    String spelled = Base64.getUrlEncoder().withoutPadding().encodeToString(bytesOf(output));
    Path entry = begunEntry(output);
    for (int start = 0; start < spelled.length(); start += PIECE_LENGTH) {
      entry =
          new Path(
              entry, spelled.substring(start, Math.min(spelled.length(), start + PIECE_LENGTH)));
    }
    files.mkdirs(new Path(entry, LAST_PIECE));
  }

  void saved(Path output) throws IOException {
    Optional<Path> entry = completed(SAVED, output);
    if (entry.isEmpty() || !files.rename(begunEntry(output), entry.get())) {
      abandoned(output);
    }
  }

  void abandoned(Path output) throws IOException {
    files.delete(begunEntry(output), true);
  }

  private Path begunEntry(Path output) {
    return new Path(journal, BEGUN + UUID.nameUUIDFromBytes(bytesOf(output)));
  }

  /** Empty if there is no such output. */
  private Optional<Path> completed(String state, Path output) throws IOException {
    try {
      long changed = fileSystem(output).getFileStatus(output).getModificationTime();
      return Optional.of(
          new Path(journal, state + UUID.nameUUIDFromBytes(bytesOf(output)) + "-" + changed));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /** Empty if the entry is cut short, as it can be where making folders is not atomic. */
  private Optional<Path> outputOf(Path entry) throws IOException {
    StringBuilder spelled = new StringBuilder();
    for (List<Path> next = list(entry, ""); !next.isEmpty(); next = list(next.get(0), "")) {
      String piece = next.get(0).getName();
      if (piece.equals(LAST_PIECE)) {
        byte[] name = Base64.getUrlDecoder().decode(spelled.toString());
        return Optional.of(new Path(new String(name, StandardCharsets.UTF_8)));
      }
      spelled.append(piece);
    }
    return Optional.empty();
  }

  private List<Path> list(Path folder, String prefix) throws IOException {
    try {
      return Arrays.stream(files.listStatus(folder))
          .map(FileStatus::getPath)
          .filter(path -> path.getName().startsWith(prefix))
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  private FileSystem fileSystem(Path output) throws IOException {
    return FileSystems.get(output, conf);
  }

  private static byte[] bytesOf(Path output) {
    return output.toString().getBytes(StandardCharsets.UTF_8);
  }
}
