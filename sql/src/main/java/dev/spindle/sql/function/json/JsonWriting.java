package dev.spindle.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values of one type as JSON. */
final class JsonWriting implements Serializable {
  private final Type type;
  private final List<JsonWriting> parts;
  private final ValueFormatter formatter;
  private final boolean skipsNullFields;

  JsonWriting(Type type, JsonOptions options) {
    this.type = type;
    this.parts =
        type.fields().stream().map(field -> new JsonWriting(field.type(), options)).toList();
    this.skipsNullFields =
        !options.find("ignoreNullFields").orElse("true").equalsIgnoreCase("false");
    String standard =
        switch (type.kind()) {
          case DATE -> "yyyy-MM-dd";
          case TIMESTAMP -> "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX";
          case TIMESTAMP_NTZ -> "yyyy-MM-dd'T'HH:mm:ss.SSS";
          default -> null;
        };
    this.formatter =
        standard == null
            ? Formatters.of(type, options.zone())
            : Formatters.of(type, options.zone(), options.pattern(type.kind()).orElse(standard));
  }

  void write(@Nullable Object value, ByteOutput out) {
    if (value == null) {
      Utf8.write("null", out);
    } else if (value instanceof Object[] values) {
      writeParts(values, out);
    } else if (value instanceof byte[] bytes) {
      quote(
          type.kind() == Kind.BINARY
              ? Base64.getEncoder().encodeToString(bytes)
              : new String(bytes, UTF_8),
          out);
    } else if (type.kind() == Kind.DECIMAL) {
      Utf8.write(Decimals.unbox(value, type).toString(), out);
    } else if (value instanceof Double number
        ? Double.isFinite(number)
        : type.isIntegral() || type.kind() == Kind.BOOLEAN) {
      formatter.write(Vector.constant(type.layout(), value, 1), 0, out);
    } else {
      quote(text(value), out);
    }
  }

  private void writeParts(@Nullable Object[] values, ByteOutput out) {
    Kind kind = type.kind();
    out.writeByte(kind == Kind.ARRAY ? '[' : '{');
    int start = out.size();
    for (int at = kind == Kind.MAP ? 1 : 0; at < values.length; at += kind == Kind.MAP ? 2 : 1) {
      if (kind == Kind.STRUCT && skipsNullFields && values[at] == null) {
        continue;
      }
      if (out.size() > start) {
        out.writeByte(',');
      }
      if (kind != Kind.ARRAY) {
        quote(
            kind == Kind.MAP ? parts.get(0).text(values[at - 1]) : type.fields().get(at).name(),
            out);
        out.writeByte(':');
      }
      parts.get(at % parts.size()).write(values[at], out);
    }
    out.writeByte(kind == Kind.ARRAY ? ']' : '}');
  }

  private String text(@Nullable Object value) {
    ByteOutput out = new ByteOutput(0);
    formatter.write(Vector.constant(type.layout(), value, 1), 0, out);
    return new String(out.array(), 0, out.size(), UTF_8);
  }

  private static void quote(String text, ByteOutput out) {
    byte[] escaped = JsonStringEncoder.getInstance().quoteAsUTF8(text);
    out.writeByte('"');
    out.write(escaped, 0, escaped.length);
    out.writeByte('"');
  }
}
