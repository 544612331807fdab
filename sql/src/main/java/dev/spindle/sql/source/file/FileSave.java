package dev.spindle.sql.source.file;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.output.OutputFolder;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.WriteRequest;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Batch;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The driver's part of one save. */
final class FileSave {
  private final WriteRequest request;
  private final String path;
  private final int[] inFolders;
  private final int[] stored;
  private final int maxRowsPerFile;
  private final boolean dynamic;
  private final ZoneId zone;

  FileSave(WriteRequest request) {
    this.request = request;
    Options options = request.options();
    Settings settings = request.context().settings();
    path =
        options
            .find("path")
            .filter(text -> !text.isEmpty())
            .orElseThrow(
                () ->
                    new AnalysisFailure(
                        "A save needs a path: give one to save, or as the option path."));
    List<String> names = Field.names(request.fields());
    Columns.requireDistinct(names, "The data to save");
    Columns.requireDistinct(request.partitionBy(), "partitionBy");
    inFolders = request.partitionBy().stream().mapToInt(name -> position(name, names)).toArray();
    stored =
        IntStream.range(0, names.size())
            .filter(column -> Arrays.stream(inFolders).noneMatch(other -> other == column))
            .toArray();
    if (stored.length == 0) {
      throw new AnalysisFailure("A save needs at least one column that is no partition column.");
    }
    Columns.requireTypes(
        fields(inFolders),
        type -> type.layout() != Layout.NESTED && type.kind() != Kind.BINARY,
        "A folder's name",
        "Partition by a column of a simple type.");
    maxRowsPerFile =
        options.orSetting("maxRecordsPerFile", SourceSettings.MAX_RECORDS_PER_FILE, settings);
    dynamic =
        options
                .orSetting("partitionOverwriteMode", SourceSettings.PARTITION_OVERWRITE, settings)
                .equals("dynamic")
            && inFolders.length > 0;
    zone = options.zone(request.context().zone());
  }

  List<Field> storedFields() {
    return fields(stored);
  }

  void run(BatchWriter.Factory format) throws Exception {
    SourceContext context = request.context();
    OutputFolder folder =
        new OutputFolder(context.driver(), FileSet.hadoopWith(request.options(), context), path);
    if (request.mode() == WriteRequest.Mode.IGNORE && folder.isTaken()) {
      return;
    } else if (request.mode() == WriteRequest.Mode.ERROR_IF_EXISTS && folder.isTaken()) {
      throw new AnalysisFailure(
          "[PATH_ALREADY_EXISTS] Path %s already exists. Choose another, or the mode overwrite or append."
              .formatted(folder));
    }
    TaskSave writer =
        new TaskSave(format, stored, inFolders, fields(inFolders), zone, maxRowsPerFile);
    request.query().run(inFolders, rows -> save(rows, writer, folder));
  }

  private void save(RDD<Batch> given, TaskSave writer, OutputFolder folder) {
    // Without a task, nothing would write the columns' names.
    RDD<Batch> rows =
        given.partitionCount() > 0 ? given : given.lineage().parallelize(List.of(), 1);
    try {
      if (request.mode() != WriteRequest.Mode.OVERWRITE) {
        folder.add(rows, writer);
      } else if (dynamic) {
        folder.replaceWritten(rows, writer, inFolders.length);
      } else {
        folder.replace(rows, writer);
      }
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  private List<Field> fields(int[] columns) {
    return Arrays.stream(columns).mapToObj(request.fields()::get).toList();
  }

  private static int position(String name, List<String> names) {
    int found = Columns.indexOf(names, name);
    if (found < 0) {
      throw new AnalysisFailure(
          "There is no column `%s` to partition by.%s"
              .formatted(name, Names.suggestion(name, names)));
    }
    return found;
  }
}
