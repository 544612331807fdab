package dev.spindle.sql.source.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.source.line.Lines;
import dev.spindle.sql.text.JsonValueReader;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes batches of JSON records. */
final class JsonBatches extends BatchCursor implements JsonRecords.Visitor {
  /** Measuring a batch takes a look at each column, so it is done only now and then. */
  private static final int ROWS_PER_CHECK = 16;

  private final JsonRecords records;
  private final List<Type> types;
  private final JsonValueReader reader;
  private final int marks;
  private BatchBuilder batch;
  private @Nullable Object @Nullable [] values;

  private JsonBatches(
      Lines lines, JsonRecords.Rules rules, TextFormats formats, List<Field> fields) {
    records = new JsonRecords(lines, rules);
    types = Field.types(fields);
    reader = new JsonValueReader(Type.struct(fields), formats);
    marks = rules.bad().columnIn(fields);
    batch = new BatchBuilder(types, 0);
  }

  static Lines.Reader<Cursor<Batch>> reader(
      JsonRecords.Rules rules, TextFormats formats, List<Field> fields, int[] wanted) {
    int[] columns = rules.bad().toParse(fields, wanted);
    List<Field> parsed = Arrays.stream(columns).mapToObj(fields::get).toList();
    return lines ->
        rules.bad().project(new JsonBatches(lines, rules, formats, parsed), columns, wanted);
  }

  @Override
  protected @Nullable Batch produce() throws IOException {
    boolean more = true;
    while (more && !(batch.size() % ROWS_PER_CHECK == 0 && batch.isFull())) {
      more = records.next(this);
    }
    Batch full = batch.build();
    batch = new BatchBuilder(types, more ? full.size() : 0);
    return full.size() == 0 ? null : full;
  }

  @Override
  public @Nullable String visit(JsonParser parser, Line text) throws IOException {
    JsonToken first = parser.currentToken();
    values = (Object[]) reader.read(parser, text.bytes(), text.start());
    return first == JsonToken.START_OBJECT ? reader.problem() : JsonInference.NO_OBJECT;
  }

  @Override
  public void keep() {
    batch.addRow(requireNonNull(values));
  }

  @Override
  public void keepMalformed(Line text, boolean isJson) {
    @Nullable Object[] row = isJson && values != null ? values : new Object[types.size()];
    if (marks >= 0) {
      row[marks] = Arrays.copyOfRange(text.bytes(), text.start(), text.end());
    }
    batch.addRow(row);
  }
}
