package dev.spindle.sql.source.csv;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.source.line.BadRecords;
import dev.spindle.sql.source.line.Lines;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes batches of some columns of CSV rows. */
final class CsvBatches extends BatchCursor {
  private static final int SHOWN_CHARACTERS = 40;
  private static final int FIRST_CAPACITY = 256;

  private final CsvRows rows;
  private final CsvValues values;
  private final Column[] columns;
  private final List<Type> types;
  private int capacity = FIRST_CAPACITY;

  /**
   * {@code position} is among the columns that files have, or -1 for the text of malformed rows.
   */
  private record Column(Field field, int position, ValueParser parser, boolean isText)
      implements Serializable {}

  private CsvBatches(CsvRows rows, CsvValues values, Column[] columns) {
    this.rows = rows;
    this.values = values;
    this.columns = columns;
    types = Arrays.stream(columns).map(column -> column.field().type()).toList();
  }

  static Lines.Reader<Cursor<Batch>> reader(
      Arrangement arrangement,
      CsvValues values,
      BadRecords bad,
      List<Field> fields,
      List<ValueParser> parsers,
      int[] wanted) {
    int[] parsed = bad.toParse(fields, wanted);
    int marks = bad.columnIn(fields);
    Column[] columns =
        Arrays.stream(parsed)
            .mapToObj(
                index ->
                    new Column(
                        fields.get(index),
                        index == marks ? -1 : marks >= 0 && index > marks ? index - 1 : index,
                        parsers.get(index),
                        fields.get(index).type().layout() == Layout.BYTES))
            .toArray(Column[]::new);
    return lines ->
        arrangement
            .open(lines, bad)
            .map(rows -> bad.project(new CsvBatches(rows, values, columns), parsed, wanted))
            .orElseGet(Cursor::empty);
  }

  @Override
  protected @Nullable Batch produce() throws IOException {
    BatchBuilder batch = new BatchBuilder(types, capacity);
    int[] kept = new int[Batch.ROWS];
    int keptCount = 0;
    for (long bytes = 0;
        batch.size() < Batch.ROWS && bytes < Batch.BYTES && rows.next();
        bytes += rows.text().length()) {
      kept[keptCount] = batch.size();
      keptCount += addRow(batch) ? 1 : 0;
      batch.endRow();
    }
    capacity = batch.size();
    if (batch.size() == 0) {
      return null;
    }
    return keptCount == batch.size() ? batch.build() : batch.build().select(kept, keptCount);
  }

  /** Returns whether the row is to be kept. */
  private boolean addRow(BatchBuilder batch) throws IOException {
    Fields fields = rows.fields();
    VectorBuilder marks = null;
    boolean malformed = rows.isMalformed();
    boolean keeps = true;
    for (int index = 0; index < columns.length; index++) {
      Column column = columns[index];
      VectorBuilder out = batch.column(index);
      if (column.position() < 0) {
        marks = out;
        continue;
      }
      int field = rows.fieldOf(column.position());
      if (field < 0 || values.isNull(fields, field, column.isText())) {
        out.addNull();
      } else if (!column
          .parser()
          .parse(fields.data(), fields.start(field), fields.length(field), out)) {
        keeps = rows.keeps(describe(column.field(), fields.text(field)));
        malformed = true;
        out.addNull();
      }
    }
    if (marks != null) {
      Line text = rows.text();
      marks.add(malformed ? Arrays.copyOfRange(text.bytes(), text.start(), text.end()) : null);
    }
    return keeps;
  }

  private static String describe(Field column, String text) {
    String hint =
        text.strip().equalsIgnoreCase(column.name())
            ? " If the line is a header, set the option header=true."
            : TextFormats.remedy(column.type());
    return "`%s` holds '%s', which is no %s.%s"
        .formatted(
            column.name(),
            StringUtils.abbreviate(text, SHOWN_CHARACTERS),
            column.type(),
            hint.isEmpty() ? " If that stands for null, name it in the option nullValue." : hint);
  }
}
