package dev.spindle.sql.text;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON values as one type. A part that is of another type becomes null and is noted, and the
 * rest is still read. For one thread.
 */
public final class JsonValueReader {
  private static final Set<String> UNUSUAL_REALS =
      Set.of("NaN", "+INF", "-INF", "Infinity", "+Infinity", "-Infinity");
  private static final int SHOWN_CHARACTERS = 40;
  private static final int SCRATCH_VALUES = 256;

  /** Stands for a value that does not fit, up to the nearest struct's field, which is then null. */
  private static final Object MISFIT = new Object();

  private static final byte[] NO_SOURCE = {};

  private final Part root;
  private byte[] source = NO_SOURCE;
  private int offset;
  private @Nullable String problem;

  public JsonValueReader(Type type, TextFormats formats) {
    root = new Part("", type, formats);
  }

  /**
   * Reads the value that starts at the parser's current token, and returns it boxed.
   *
   * @param source what the parser reads, from {@code offset} on
   * @throws com.fasterxml.jackson.core.JsonProcessingException if the text is no JSON
   */
  public @Nullable Object read(JsonParser parser, byte[] source, int offset) throws IOException {
    this.source = source;
    this.offset = offset;
    problem = null;
    return orNull(root.read(parser, parser.currentToken()));
  }

  /** Reads as from_json does: where a string is wanted, any other value is rewritten compactly. */
  public @Nullable Object read(JsonParser parser) throws IOException {
    return read(parser, NO_SOURCE, 0);
  }

  /** The first part of the last value that did not fit, as a sentence. */
  public @Nullable String problem() {
    return problem;
  }

  private boolean isFile() {
    return source.length > 0;
  }

  private static @Nullable Object orNull(@Nullable Object value) {
    return MISFIT.equals(value) ? null : value;
  }

  private final class Part {
    private final String path;
    private final Type type;
    private final Part[] parts;
    private final Map<String, Integer> positions = new HashMap<>();
    private final @Nullable ValueParser text;
    private VectorBuilder scratch;

    Part(String path, Type type, TextFormats formats) {
      this.path = path;
      this.type = type;
      if (type.kind() == Kind.MAP && type.part(0).kind() != Kind.STRING) {
        throw new AnalysisFailure(
            "JSON cannot be read as %s, since its keys are strings.".formatted(type));
      }
      parts = new Part[type.fields().size()];
      for (int index = 0; index < parts.length; index++) {
        String name = type.fields().get(index).name();
        parts[index] =
            new Part(
                type.kind() != Kind.STRUCT ? path : path.isEmpty() ? name : path + "." + name,
                type.part(index),
                formats);
        positions.put(name, index);
      }
      text =
          type.layout() == Layout.NESTED || type.kind() == Kind.NULL ? null : formats.parser(type);
      scratch = VectorBuilder.of(type.layout(), 0);
    }

    @Nullable Object read(JsonParser parser, JsonToken token) throws IOException {
      if (token == JsonToken.VALUE_NULL) {
        return null;
      }
      Object value = convert(parser, token);
      if (value == null) {
        noteMismatch(parser, token);
        parser.skipChildren();
        return MISFIT;
      }
      return value;
    }

    /** Returns null, having read nothing, if the value does not fit. */
    private @Nullable Object convert(JsonParser parser, JsonToken token) throws IOException {
      boolean quoted = token == JsonToken.VALUE_STRING;
      return switch (type.kind()) {
        case STRING ->
            quoted ? parser.getText().getBytes(StandardCharsets.UTF_8) : jsonText(parser);
        case BOOLEAN ->
            token.isBoolean() ? (Object) (token == JsonToken.VALUE_TRUE ? 1L : 0L) : null;
        case BYTE, SHORT, INT, LONG -> integer(parser, token, Integers.max(type), 1);
        case FLOAT, DOUBLE ->
            token.isNumeric()
                ? real(parser)
                : quoted && UNUSUAL_REALS.contains(parser.getText()) ? parse(parser) : null;
        case DECIMAL -> token.isNumeric() || quoted ? parse(parser) : null;
        case TIMESTAMP ->
            quoted
                ? parse(parser)
                : integer(parser, token, Long.MAX_VALUE / Dates.SECOND, Dates.SECOND);
        case DATE, TIMESTAMP_NTZ, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
            quoted ? parse(parser) : null;
        case BINARY -> quoted ? binary(parser) : null;
        case ARRAY -> token == JsonToken.START_ARRAY ? array(parser) : null;
        case MAP -> token == JsonToken.START_OBJECT ? map(parser) : null;
        case STRUCT -> token == JsonToken.START_OBJECT ? struct(parser) : null;
        case NULL -> null;
      };
    }

    private @Nullable Long integer(JsonParser parser, JsonToken token, long max, long unit)
        throws IOException {
      if (token != JsonToken.VALUE_NUMBER_INT
          || parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
        return null;
      }
      long value = parser.getLongValue();
      return Integers.fits(value, max) ? value * unit : null;
    }

    private Object real(JsonParser parser) throws IOException {
      return type.kind() == Kind.FLOAT ? (double) parser.getFloatValue() : parser.getDoubleValue();
    }

    private @Nullable Object parse(JsonParser parser) throws IOException {
      if (scratch.size() == SCRATCH_VALUES) {
        scratch = VectorBuilder.of(type.layout(), SCRATCH_VALUES);
      }
      byte[] bytes = parser.getText().getBytes(StandardCharsets.UTF_8);
      return requireNonNull(text).parse(bytes, 0, bytes.length, scratch)
          ? scratch.build().get(scratch.size() - 1)
          : null;
    }

    private byte @Nullable [] binary(JsonParser parser) throws IOException {
      try {
        return parser.getTextLength() % 4 == 0
            ? Base64.getDecoder().decode(parser.getText())
            : null;
      } catch (IllegalArgumentException e) {
        return null;
      }
    }

    private byte[] jsonText(JsonParser parser) throws IOException {
      if (!isFile()) {
        return JsonSyntax.compact(parser).getBytes(StandardCharsets.UTF_8);
      } else if (!parser.currentToken().isStructStart()) {
        return parser.getText().getBytes(StandardCharsets.UTF_8);
      }
      int start = (int) parser.currentTokenLocation().getByteOffset();
      parser.skipChildren();
      return Arrays.copyOfRange(
          source, offset + start, offset + (int) parser.currentLocation().getByteOffset());
    }

    private Object array(JsonParser parser) throws IOException {
      List<@Nullable Object> items = new ArrayList<>();
      for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
        items.add(parts[0].read(parser, token));
      }
      return items.contains(MISFIT) ? MISFIT : items.toArray();
    }

    /** Of a name that comes twice the last value counts, as it does in a struct. */
    private Object map(JsonParser parser) throws IOException {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (String name; (name = parser.nextFieldName()) != null; ) {
        entries.put(name, parts[1].read(parser, parser.nextToken()));
      }
      List<@Nullable Object> flat = new ArrayList<>();
      entries.forEach(
          (name, value) -> {
            flat.add(name.getBytes(StandardCharsets.UTF_8));
            flat.add(value);
          });
      return flat.contains(MISFIT) ? MISFIT : flat.toArray();
    }

    private Object struct(JsonParser parser) throws IOException {
      @Nullable Object[] values = new Object[parts.length];
      for (String name; (name = parser.nextFieldName()) != null; ) {
        Integer position = positions.get(name);
        JsonToken token = parser.nextToken();
        if (position == null) {
          parser.skipChildren();
        } else {
          values[position] = orNull(parts[position].read(parser, token));
        }
      }
      return values;
    }

    private void noteMismatch(JsonParser parser, JsonToken token) throws IOException {
      if (problem != null) {
        return;
      }
      String value = StringUtils.abbreviate(parser.getText(), SHOWN_CHARACTERS);
      String found =
          switch (token) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "the string \"" + value + "\"";
            default -> value;
          };
      problem =
          path.isEmpty()
              ? "It holds %s, where %s belongs."
                  .formatted(found, type.kind() == Kind.STRUCT ? "an object" : type)
              : "`%s` holds %s, which is no %s.%s"
                  .formatted(path, found, type, TextFormats.remedy(type));
    }
  }
}
