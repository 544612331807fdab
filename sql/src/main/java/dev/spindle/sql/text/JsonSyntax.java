package dev.spindle.sql.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.function.BiPredicate;

/** The liberties that JSON may take. Its bytes are always UTF-8. */
public final class JsonSyntax {
  private static final JsonFactory PLAIN = new JsonFactory();

  private JsonSyntax() {}

  /** The value that starts at the parser's token, without white space. */
  public static String compact(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = PLAIN.createGenerator(text)) {
      json.copyCurrentStructure(parser);
    }
    return text.toString();
  }

  /** {@code flags} gives an option's value, from its name and its default. */
  public static JsonFactory factory(BiPredicate<String, Boolean> flags) {
    return new JsonFactoryBuilder()
        .disable(JsonFactory.Feature.CHARSET_DETECTION)
        .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
        .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
        .rootValueSeparator("")
        .streamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
        .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, flags.test("allowComments", false))
        .configure(
            JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
            flags.test("allowUnquotedFieldNames", false))
        .configure(JsonReadFeature.ALLOW_SINGLE_QUOTES, flags.test("allowSingleQuotes", true))
        .configure(
            JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
            flags.test("allowNumericLeadingZeros", false))
        .configure(
            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, flags.test("allowNonNumericNumbers", true))
        .configure(
            JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
            flags.test("allowBackslashEscapingAnyCharacter", false))
        .configure(
            JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
            flags.test("allowUnquotedControlChars", false))
        .build();
  }
}
