package dev.spindle.api.pipe;

import dev.spindle.core.common.Folders;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a command for each partition, with no shell. Records go to its input as lines, and the lines
 * of its output are the result.
 *
 * @param ownFolder whether it runs in a new folder, with links to everything in the executor's
 * @param bufferBytes about how much is written or read at a time
 */
public record PipeCommand<T>(
    List<String> words,
    Map<String, String> environment,
    boolean ownFolder,
    int bufferBytes,
    String encoding)
    implements RDD.PartitionFunction<T, String> {
  public static final int DEFAULT_BUFFER_BYTES = 8192;
  public static final String DEFAULT_ENCODING = "UTF-8";

  public PipeCommand {
    if (words.isEmpty()) {
      throw new IllegalArgumentException("The command to pipe through is empty.");
    }
    if (bufferBytes < 1) {
      throw new IllegalArgumentException(
          "The buffer size must be positive, but is " + bufferBytes + ".");
    }
    words = List.copyOf(words);
    environment = Map.copyOf(environment);
    encoding = Charset.forName(encoding).name();
  }

  /** Cuts a command line at white space. Quotes mean nothing. */
  public static List<String> split(String commandLine) {
    return Pattern.compile("\\s+")
        .splitAsStream(commandLine)
        .filter(word -> !word.isEmpty())
        .toList();
  }

  @Override
  public Cursor<String> apply(int partition, Cursor<T> records, RunningTask task)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().putAll(environment);
    if (ownFolder) {
      builder.directory(linkedFolder(task).toFile());
    }
    PipeCursor output = new PipeCursor(this, builder.start(), records, task);
    task.listeners().closeAtEnd(output);
    return output;
  }

  private static Path linkedFolder(RunningTask task) throws IOException {
    Path folder = Files.createTempDirectory("spindle-pipe-");
    task.listeners().closeAtEnd(() -> Folders.deleteRecursively(folder));
    try (Stream<Path> entries = Files.list(Path.of("").toAbsolutePath())) {
      for (Path entry : entries.toList()) {
        Files.createSymbolicLink(folder.resolve(entry.getFileName()), entry);
      }
    }
    return folder;
  }
}
