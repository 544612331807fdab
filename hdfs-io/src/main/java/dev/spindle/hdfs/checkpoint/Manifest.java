package dev.spindle.hdfs.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.common.SpindleException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The text file that makes a checkpoint whole: a line with the version and the number of parts,
 * then each part's file name.
 */
final class Manifest {
  private static final String FILE_NAME = "_manifest";
  private static final int VERSION = 1;
  private static final Pattern HEADER =
      Pattern.compile("spindle-checkpoint version=([0-9]{1,9}) parts=([0-9]{1,9}).*");

  private Manifest() {}

  static void publish(FileSystem fs, Path folder, List<String> parts) throws IOException {
    Path draft = new Path(folder, FILE_NAME + ".draft");
    StringBuilder text =
        new StringBuilder(
            "spindle-checkpoint version=" + VERSION + " parts=" + parts.size() + "\n");
    parts.forEach(part -> text.append(part).append('\n'));
    try (OutputStream out = fs.create(draft)) {
      out.write(text.toString().getBytes(UTF_8));
    }
    if (!fs.rename(draft, new Path(folder, FILE_NAME))) {
      throw new IOException("Cannot rename " + draft + " to " + FILE_NAME);
    }
  }

  /** Returns the file name of each partition. */
  static List<String> read(FileSystem fs, Path folder) throws IOException {
    Path file = new Path(folder, FILE_NAME);
    List<String> lines;
    try (InputStream in = fs.open(file)) {
      lines = new String(in.readAllBytes(), UTF_8).lines().toList();
    } catch (FileNotFoundException e) {
      throw new SpindleException(
          folder + " is not a finished Spindle checkpoint: it has no " + FILE_NAME + " file.", e);
    }
    Matcher header = HEADER.matcher(lines.isEmpty() ? "" : lines.get(0));
    if (header.matches() && Integer.parseInt(header.group(1)) > VERSION) {
      throw new SpindleException(
          "The checkpoint %s has version %s of the format. Read it with a later release of Spindle."
              .formatted(folder, header.group(1)));
    }
    if (!header.matches() || Integer.parseInt(header.group(2)) != lines.size() - 1) {
      throw new SpindleException(file + " is damaged. Compute the checkpoint again.");
    }
    return lines.subList(1, lines.size());
  }
}
