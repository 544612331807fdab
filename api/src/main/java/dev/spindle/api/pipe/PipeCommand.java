package dev.spindle.api.pipe;

import dev.spindle.api.context.SettingValues;
import dev.spindle.core.common.Folders;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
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
    Path filesRoot = task.services().filesRoot();
    List<Path> addedFiles = entriesOf(filesRoot);
    boolean filesAreHere = filesRoot.equals(Path.of("").toAbsolutePath());
    // On a cluster, commands expect the added files in their working folder.
    boolean onCluster =
        !SettingValues.isLocalMaster(task.services().settings().get(CoreSettings.MASTER));
    if (ownFolder || (onCluster && !filesAreHere && !addedFiles.isEmpty())) {
      builder.directory(linkedFolder(addedFiles, task).toFile());
    }
    PipeCursor output = new PipeCursor(this, builder.start(), records, task);
    task.listeners().closeAtEnd(output);
    return output;
  }

  private static Path linkedFolder(List<Path> addedFiles, RunningTask task) throws IOException {
    Path folder = Files.createTempDirectory("spindle-pipe-");
    task.listeners().closeAtEnd(() -> Folders.deleteRecursively(folder));
    Map<Path, Path> targets = new HashMap<>();
    entriesOf(Path.of("")).forEach(entry -> targets.put(entry.getFileName(), entry));
    addedFiles.forEach(entry -> targets.put(entry.getFileName(), entry));
    for (Map.Entry<Path, Path> link : targets.entrySet()) {
      Files.createSymbolicLink(folder.resolve(link.getKey()), link.getValue());
    }
    return folder;
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder.toAbsolutePath())) {
      return entries.toList();
    }
  }
}
