package dev.spindle.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.function.value.Parsers;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads JSON as values of one type. */
final class JsonReading implements Serializable {
  /** What a value that does not fit its type leaves behind. */
  static final class Outcome {
    boolean flawed;
  }

  /** Stands for a value that does not fit, until a struct makes a null of it. */
  static final Object MISFIT = new Object();

  private final Type type;
  private final List<JsonReading> parts;
  private final Map<String, Integer> fieldIndexes = new HashMap<>();
  private final @Nullable ValueParser textParser;

  JsonReading(Type type, JsonOptions options) {
    if (type.kind() == Kind.MAP && type.part(0).kind() != Kind.STRING) {
      throw new AnalysisFailure(
          "The keys of a JSON object are strings, so it cannot be read as " + type + ".");
    }
    this.type = type;
    this.parts =
        type.fields().stream().map(field -> new JsonReading(field.type(), options)).toList();
    for (int index = 0; index < parts.size(); index++) {
      fieldIndexes.put(type.fields().get(index).name(), index);
    }
    Optional<String> pattern =
        Coercion.isDatetime(type) ? options.pattern(type.kind()) : Optional.empty();
    if (pattern.isPresent()) {
      textParser = Parsers.of(type, options.zone(), pattern.get());
    } else {
      textParser = type.layout() == Layout.NESTED ? null : Parsers.of(type, options.zone());
    }
  }

  /** Reads from the value's first token to its last, and returns it boxed or {@link #MISFIT}. */
  @Nullable Object read(JsonParser parser, Outcome outcome) throws IOException {
    JsonToken token = parser.currentToken();
    Kind kind = type.kind();
    Object value;
    if (token == JsonToken.VALUE_NULL) {
      return null;
    } else if (kind == Kind.STRING) {
      value =
          (token == JsonToken.VALUE_STRING ? parser.getText() : JsonPath.copy(parser))
              .getBytes(UTF_8);
    } else if (token == JsonToken.START_OBJECT && kind == Kind.STRUCT) {
      value = struct(parser, outcome);
    } else if ((token == JsonToken.START_OBJECT && kind == Kind.MAP)
        || (token == JsonToken.START_ARRAY && kind == Kind.ARRAY)) {
      value = collection(parser, outcome);
    } else {
      value = scalar(parser);
      parser.skipChildren();
    }
    outcome.flawed |= MISFIT.equals(value);
    return value;
  }

  private Object struct(JsonParser parser, Outcome outcome) throws IOException {
    @Nullable Object[] values = new Object[parts.size()];
    while (parser.nextValue() != JsonToken.END_OBJECT) {
      Integer index = fieldIndexes.get(parser.currentName());
      if (index == null) {
        parser.skipChildren();
      } else {
        Object value = parts.get(index).read(parser, outcome);
        values[index] = MISFIT.equals(value) ? null : value;
      }
    }
    return values;
  }

  private Object collection(JsonParser parser, Outcome outcome) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    while (!parser.nextValue().isStructEnd()) {
      if (type.kind() == Kind.MAP) {
        values.add(parser.currentName().getBytes(UTF_8));
      }
      values.add(parts.get(parts.size() - 1).read(parser, outcome));
    }
    return values.contains(MISFIT) ? MISFIT : values.toArray();
  }

  private Object scalar(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    boolean isText = token == JsonToken.VALUE_STRING;
    boolean isInteger = token == JsonToken.VALUE_NUMBER_INT;
    boolean isLong = isInteger && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    return switch (type.kind()) {
      case BOOLEAN -> token.isBoolean() ? (Object) Kernels.truth(parser.getBooleanValue()) : MISFIT;
      case BYTE, SHORT, INT, LONG ->
          isLong && Integers.fits(parser.getLongValue(), Integers.max(type))
              ? (Object) parser.getLongValue()
              : MISFIT;
      case FLOAT, DOUBLE ->
          token.isNumeric() || (isText && parser.getText().matches("NaN|[+-]?Infinity|[+-]INF"))
              ? parse(parser.getText())
              : MISFIT;
      case DECIMAL ->
          token.isNumeric() || isText ? parse(parser.getText().replace(",", "")) : MISFIT;
      case BINARY -> isText ? decode(parser.getText()) : MISFIT;
      case DATE, TIMESTAMP_NTZ -> isText ? parse(parser.getText()) : MISFIT;
      case TIMESTAMP ->
          isLong
              ? (Object) TimeUnit.SECONDS.toMicros(parser.getLongValue())
              : isText ? parse(parser.getText()) : MISFIT;
      default -> MISFIT;
    };
  }

  private Object parse(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    VectorBuilder one = VectorBuilder.of(type.layout(), 1);
    return requireNonNull(textParser).parse(bytes, 0, bytes.length, one)
        ? requireNonNull(one.build().get(0))
        : MISFIT;
  }

  private static Object decode(String base64) {
    try {
      return base64.length() % 4 == 0 ? Base64.getDecoder().decode(base64) : MISFIT;
    } catch (IllegalArgumentException e) {
      return MISFIT;
    }
  }
}
