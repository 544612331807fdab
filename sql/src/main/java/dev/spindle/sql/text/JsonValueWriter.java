package dev.spindle.sql.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Writes values of one type as JSON. For one thread. */
public final class JsonValueWriter {
  private final Type type;
  private final boolean omitsNulls;
  private final JsonValueWriter[] parts;
  private final SerializableString[] names;
  private final ValueFormatter formatter;
  private final ByteOutput text = new ByteOutput(0);

  /** {@code omitsNulls} leaves out a struct's fields that are null. */
  public JsonValueWriter(Type type, TextFormats formats, boolean omitsNulls) {
    this.type = type;
    this.omitsNulls = omitsNulls;
    parts =
        type.fields().stream()
            .map(field -> new JsonValueWriter(field.type(), formats, omitsNulls))
            .toArray(JsonValueWriter[]::new);
    names =
        type.fields().stream()
            .map(field -> new SerializedString(field.name()))
            .toArray(SerializableString[]::new);
    formatter = formats.formatter(type);
  }

  /** The value is boxed, and the generator must write to bytes. */
  public void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null) {
      json.writeNull();
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> json.writeBoolean((Long) value != 0);
      case BYTE, SHORT, INT, LONG -> json.writeNumber((Long) value);
      case FLOAT -> json.writeNumber(((Double) value).floatValue());
      case DOUBLE -> json.writeNumber((Double) value);
      case DECIMAL -> json.writeNumber(Decimals.unbox(value, type));
      case STRING -> json.writeUTF8String((byte[]) value, 0, ((byte[]) value).length);
      case BINARY -> json.writeBinary((byte[]) value);
      case ARRAY -> writeArray((Object[]) value, json);
      case MAP -> writeMap((Object[]) value, json);
      case STRUCT -> writeStruct((Object[]) value, json);
      default -> {
        format(new LongVector(new long[] {(Long) value}, null));
        json.writeUTF8String(text.array(), 0, text.size());
      }
    }
  }

  private void format(Vector value) {
    text.truncate(0);
    formatter.write(value, 0, text);
  }

  private String keyText(Object key) {
    format(Vector.constant(type.layout(), key, 1));
    return new String(text.array(), 0, text.size(), StandardCharsets.UTF_8);
  }

  private void writeArray(Object[] items, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (Object item : items) {
      parts[0].write(item, json);
    }
    json.writeEndArray();
  }

  private void writeMap(Object[] entries, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (int index = 0; index < entries.length; index += 2) {
      json.writeFieldName(parts[0].keyText(entries[index]));
      parts[1].write(entries[index + 1], json);
    }
    json.writeEndObject();
  }

  private void writeStruct(Object[] values, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (int index = 0; index < parts.length; index++) {
      if (values[index] != null || !omitsNulls) {
        json.writeFieldName(names[index]);
        parts[index].write(values[index], json);
      }
    }
    json.writeEndObject();
  }
}
