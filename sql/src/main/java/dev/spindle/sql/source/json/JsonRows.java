package dev.spindle.sql.source.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.source.line.LineWriter;
import dev.spindle.sql.text.JsonSyntax;
import dev.spindle.sql.text.JsonValueWriter;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spells rows as JSON objects. A value whose text is already its JSON, as that of most numbers and
 * strings is, goes straight from its vector to the buffer.
 */
final class JsonRows implements LineWriter.RowFormat {
  /** With more digits after the point, a small decimal is written with an exponent. */
  private static final int MAX_PLAIN_SCALE = 6;

  private final Column[] columns;
  private final boolean omitsNulls;
  private final ByteOutput buffer;
  private final JsonGenerator json;

  /**
   * {@code label} is what comes before the value, and {@code text} is null if it is never enough.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Column(
      byte[] label, @Nullable ValueFormatter text, boolean quoted, JsonValueWriter general) {}

  JsonRows(List<Field> fields, TextFormats formats, boolean omitsNulls, ByteOutput buffer)
      throws IOException {
    this.omitsNulls = omitsNulls;
    this.buffer = buffer;
    columns =
        fields.stream().map(field -> column(field, formats, omitsNulls)).toArray(Column[]::new);
    json = JsonSyntax.factory(JsonSyntax.USUAL).createGenerator(new Sink());
  }

  @Override
  public void write(Vector[] values, int row) throws IOException {
    buffer.writeByte('{');
    int first = buffer.size();
    for (int index = 0; index < columns.length; index++) {
      Column column = columns[index];
      Vector vector = values[index];
      if (omitsNulls && vector.isNull(row)) {
        continue;
      } else if (buffer.size() > first) {
        buffer.writeByte(',');
      }
      buffer.write(column.label(), 0, column.label().length);
      int start = buffer.size();
      if (!tryText(column, vector, row)) {
        buffer.truncate(start);
        column.general().write(vector.get(row), json);
        json.flush();
      }
    }
    buffer.writeByte('}');
  }

  private boolean tryText(Column column, Vector vector, int row) {
    ValueFormatter text = column.text();
    if (text == null
        || vector.isNull(row)
        || (vector instanceof DoubleVector reals && !Double.isFinite(reals.values()[row]))) {
      return false;
    } else if (!column.quoted()) {
      text.write(vector, row, buffer);
      return true;
    }
    buffer.writeByte('"');
    int start = buffer.size();
    text.write(vector, row, buffer);
    byte[] bytes = buffer.array();
    for (int at = start; at < buffer.size(); at++) {
      if (Byte.toUnsignedInt(bytes[at]) < ' ' || bytes[at] == '"' || bytes[at] == '\\') {
        return false;
      }
    }
    buffer.writeByte('"');
    return true;
  }

  private static Column column(Field field, TextFormats formats, boolean omitsNulls) {
    Type type = field.type();
    String label =
        '"' + new String(JsonStringEncoder.getInstance().quoteAsString(field.name())) + "\":";
    boolean hasText =
        type.layout() != Layout.NESTED
            && type.kind() != Kind.BINARY
            && type.scale() <= MAX_PLAIN_SCALE;
    return new Column(
        label.getBytes(StandardCharsets.UTF_8),
        hasText ? formats.formatter(type) : null,
        !type.isNumeric() && type.kind() != Kind.BOOLEAN,
        new JsonValueWriter(type, formats, omitsNulls));
  }

  private final class Sink extends OutputStream {
    @Override
    public void write(int value) {
      buffer.writeByte(value);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      buffer.write(bytes, start, length);
    }
  }
}
