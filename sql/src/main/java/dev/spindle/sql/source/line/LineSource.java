package dev.spindle.sql.source.line;

import dev.spindle.core.lineage.RDD;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.ReadRequest;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.file.Columns;
import dev.spindle.sql.source.file.FileContents;
import dev.spindle.sql.source.file.FileSet;
import dev.spindle.sql.source.file.FileSource;
import dev.spindle.sql.table.RddTable;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source whose records are lines of text. */
public abstract class LineSource extends FileSource {
  protected abstract LineFormat format(Options options, SourceContext context);

  /** Reads strings as if they were the lines of a file. The request has no paths. */
  public final Table parse(RDD<String> strings, ReadRequest request) throws IOException {
    StringInput input = new StringInput(strings, request.context().driver());
    List<Field> schema = request.schema();
    LineFormat.Bound bound =
        format(request.options(), request.context())
            .bind(input, schema == null ? null : Columns.nullable(schema));
    request.options().warnOfUnknown(name());
    int[] all = IntStream.range(0, bound.fields().size()).toArray();
    return new RddTable(
        name() + " from strings", bound.fields(), () -> input.read(bound.scan().apply(all)));
  }

  @Override
  protected final FileContents open(FileSet files, @Nullable List<Field> schema, Options options)
      throws IOException {
    LineFormat format = format(options, files.context());
    FileInput input = new FileInput(files, options, format.canSplit());
    return input.contents(format.bind(input, schema));
  }
}
