package dev.spindle.sql.source.line;

import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.file.BatchWriter;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.BytesBuilder;
import dev.spindle.sql.vector.BytesVector;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files of lines, as a table of one string. */
public final class TextSource extends LineSource {
  @Override
  public String name() {
    return "text";
  }

  @Override
  protected LineFormat format(Options options, SourceContext context) {
    return new Format(options.flag("wholetext", false));
  }

  @Override
  protected BatchWriter.Factory writer(List<Field> fields, Options options, SourceContext context) {
    requireOneString(fields);
    return LineWriter.factory(
        ".txt",
        options,
        null,
        buffer ->
            (columns, row) -> {
              BytesVector text = (BytesVector) columns[0];
              if (!text.isNull(row)) {
                buffer.write(text.data(), text.starts()[row], text.lengths()[row]);
              }
            });
  }

  private static void requireOneString(List<Field> fields) {
    if (fields.size() != 1 || fields.get(0).type().kind() != Kind.STRING) {
      throw new AnalysisFailure(
          "A text file holds one column, a string, and not %s. Use CSV, or cast and join the columns."
              .formatted(Type.struct(fields)));
    }
  }

  private record Format(boolean whole) implements LineFormat, Serializable {
    @Override
    public boolean canSplit() {
      return !whole;
    }

    @Override
    public Bound bind(LineInput input, @Nullable List<Field> schema) {
      List<Field> fields = schema == null ? List.of(new Field("value", Type.STRING, true)) : schema;
      requireOneString(fields);
      return new Bound(
          fields,
          columns -> lines -> new Batches(lines, whole).map(batch -> batch.project(columns)));
    }
  }

  private static final class Batches extends BatchCursor {
    private final Lines lines;
    private final boolean whole;
    private final Line line = new Line();

    Batches(Lines lines, boolean whole) {
      this.lines = lines;
      this.whole = whole;
    }

    @Override
    protected @Nullable Batch produce() throws IOException {
      BytesBuilder values = new BytesBuilder(whole ? 1 : Batch.ROWS);
      while (values.size() < Batch.ROWS && values.data().size() < Batch.BYTES && nextValue()) {
        values.addBytes(line.bytes(), line.start(), line.length());
      }
      return values.size() == 0 ? null : Batch.of(List.of(values.build()), values.size());
    }

    private boolean nextValue() throws IOException {
      if (!whole) {
        return lines.next(line);
      }
      lines.readRest(line);
      return line.length() > 0;
    }
  }
}
