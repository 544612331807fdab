package dev.spindle.sql.source.file;

import dev.spindle.sql.source.DataSource;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.ReadRequest;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.WriteRequest;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source whose tables are folders of files. A subclass deals only with what is in a file. */
public abstract class FileSource implements DataSource {
  /**
   * Prepares to read the files.
   *
   * @param schema the user's, without partition columns, or null to find one from the files
   */
  protected abstract FileContents open(FileSet files, @Nullable List<Field> schema, Options options)
      throws IOException;

  /** Refuses the columns if the format cannot hold them. */
  protected abstract BatchWriter.Factory writer(
      List<Field> fields, Options options, SourceContext context);

  @Override
  public final Table read(ReadRequest request) throws IOException {
    FileSet files = FileSet.list(request);
    List<Field> schema = request.schema();
    if (schema != null) {
      Columns.requireDistinct(Field.names(schema), "The schema");
      List<String> inFolders = Field.names(files.partitionFields());
      schema =
          Columns.nullable(schema).stream()
              .filter(field -> Columns.indexOf(inFolders, field.name()) < 0)
              .toList();
    }
    FileContents contents = open(files, schema, request.options());
    request.options().warnOfUnknown(name());
    return new FileTable(name(), files, contents);
  }

  @Override
  public final void write(WriteRequest request) throws Exception {
    FileSave save = new FileSave(request);
    BatchWriter.Factory factory = writer(save.storedFields(), request.options(), request.context());
    request.options().warnOfUnknown(name());
    save.run(factory);
  }
}
