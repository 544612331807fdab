package dev.spindle.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.text.JsonSyntax;
import dev.spindle.sql.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions on JSON text. Those that only look into it yield null for text that is not JSON. */
public final class JsonFunctions {
  public static final String SIGNATURES =
      """
      get_json_object(string, string)
      json_array_length(string)
      from_json(string, string, map?)
      to_json(struct/array/map, map?)
      json_object_keys(string)
      """;

  private static final JsonFactory FACTORY =
      JsonSyntax.factory(Set.of("allowSingleQuotes", "allowUnquotedControlChars"));

  /** Is given a parser on the first token. */
  private interface Reading {
    @Nullable Object read(JsonParser parser) throws IOException;
  }

  private JsonFunctions() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "get_json_object" -> {
        Prepared<Optional<JsonPath>> path = new Prepared<>(call, 1, JsonPath::parse);
        yield call.computing(
            Type.STRING, in -> path.get(in).map(valid -> read(in, valid::find)).orElse(null));
      }
      case "json_array_length" -> call.computing(Type.INT, in -> read(in, JsonFunctions::length));
      case "json_object_keys" ->
          call.computing(Type.array(Type.STRING, true), in -> read(in, JsonFunctions::keys));
      case "from_json" -> JsonDocuments.fromJson(call);
      case "to_json" -> JsonDocuments.toJson(call);
      default -> throw call.unknown();
    };
  }

  /** The text of a field of an object, whose name is the second argument. */
  public static Expression field(Invocation call) {
    Prepared<JsonPath> path = new Prepared<>(call, 1, JsonPath::ofField);
    return call.computing(Type.STRING, in -> read(in, path.get(in)::find));
  }

  private static @Nullable Object read(Cursor in, Reading reading) {
    try (JsonParser parser = FACTORY.createParser(in.data(0), in.start(0), in.length(0))) {
      return parser.nextToken() == null ? null : reading.read(parser);
    } catch (IOException e) {
      return null;
    }
  }

  private static @Nullable Object length(JsonParser parser) throws IOException {
    if (!parser.isExpectedStartArrayToken()) {
      return null;
    }
    int length = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; parser.skipChildren()) {
      length++;
    }
    return length;
  }

  private static @Nullable Object keys(JsonParser parser) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      return null;
    }
    List<byte[]> keys = new ArrayList<>();
    for (; parser.nextValue() != JsonToken.END_OBJECT; parser.skipChildren()) {
      keys.add(parser.currentName().getBytes(UTF_8));
    }
    return keys.toArray();
  }
}
