package dev.spindle.sql.source.file;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.hdfs.input.FileTree;
import dev.spindle.hdfs.input.ReadErrors;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.ReadRequest;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** The files of a table, as they were when it was listed. None is empty. */
public record FileSet(
    SourceContext context,
    SharedConfiguration shared,
    ReadErrors errors,
    List<String> paths,
    List<Field> partitionFields,
    List<DataFile> files) {
  private static final int DESCRIBED_PATHS = 3;

  static FileSet list(ReadRequest request) throws IOException {
    Options options = request.options();
    SourceContext context = request.context();
    Settings settings = context.settings();
    options.refuse("modifiedBefore", "modifiedAfter", "paths");
    JobConf conf = hadoopWith(options, context);
    if (options.find("path").isPresent() && !request.paths().isEmpty()) {
      throw new AnalysisFailure("Give the path either to load or as the option path, not both.");
    }
    List<String> paths = options.find("path").map(List::of).orElse(request.paths());
    List<FileStatus> roots = new ArrayList<>();
    for (String path : paths) {
      roots.addAll(matches(path, conf));
    }
    Optional<String> namePattern = options.find("pathGlobFilter");
    GlobFilter names = new GlobFilter(namePattern.orElse("*"));
    List<FileStatus> files =
        FileTree.files(roots, conf, path -> !isHidden(path.getName())).stream()
            .filter(file -> file.getLen() > 0 && names.accept(file.getPath()))
            .toList();
    PartitionFolders folders = new PartitionFolders(request, roots, files, conf);
    ReadErrors errors =
        new ReadErrors(
            options.flag("ignoreMissingFiles", settings.get(SourceSettings.IGNORE_MISSING_FILES)),
            options.flag("ignoreCorruptFiles", settings.get(SourceSettings.IGNORE_CORRUPT_FILES)),
            SourceSettings.IGNORE_CORRUPT_FILES.key());
    return new FileSet(
        context, new SharedConfiguration(conf), errors, paths, folders.fields(), folders.files());
  }

  /** The session's Hadoop configuration, with the options that belong to it. */
  public static JobConf hadoopWith(Options options, SourceContext context) {
    JobConf conf = HadoopConfigurations.snapshot(context.hadoop());
    options.hadoopSettings().forEach(conf::set);
    return conf;
  }

  public long bytes() {
    return files.stream().mapToLong(file -> file.status().getLen()).sum();
  }

  /** Returns what readers make of all the files' parts. */
  public <T> RDD<T> read(Predicate<FileStatus> canSplit, FileContents.Opener opener) {
    return new SourceRDD<>(
        context.driver().lineage(),
        new FileScan<T>(this, files, canSplit, opener, (records, partition) -> records));
  }

  public AnalysisFailure lacksSchema(String format) {
    return new AnalysisFailure(
        "Cannot find the columns of %s, which holds no %s data. Check the path, or give a schema."
            .formatted(describe(), format));
  }

  String describe() {
    return paths.isEmpty()
        ? "an empty list of paths"
        : paths.stream().limit(DESCRIBED_PATHS).collect(Collectors.joining(", "))
            + (paths.size() > DESCRIBED_PATHS
                ? " and " + (paths.size() - DESCRIBED_PATHS) + " more"
                : "");
  }

  private static List<FileStatus> matches(String path, Configuration conf) throws IOException {
    if (path.isEmpty()) {
      throw new AnalysisFailure("An input path is empty.");
    }
    Path pattern = FileSystems.qualify(path, conf);
    List<FileStatus> found = FileTree.matches(pattern, conf);
    if (found.isEmpty()) {
      // Worded as Spark does, since programs look for it to tell that a table is new.
      throw new AnalysisFailure("[PATH_NOT_FOUND] Path does not exist: " + pattern + ".");
    }
    return found;
  }

  /** A partition column's name may start with an underscore. */
  private static boolean isHidden(String name) {
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("._COPYING_");
  }
}
