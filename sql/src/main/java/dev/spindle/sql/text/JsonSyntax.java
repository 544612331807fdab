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
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** The liberties that JSON may take. Its bytes are always UTF-8. */
public final class JsonSyntax {
  public static final Set<String> USUAL = Set.of("allowSingleQuotes", "allowNonNumericNumbers");

  private static final Map<String, JsonReadFeature> LIBERTIES =
      Map.of(
          "allowComments", JsonReadFeature.ALLOW_JAVA_COMMENTS,
          "allowUnquotedFieldNames", JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
          "allowSingleQuotes", JsonReadFeature.ALLOW_SINGLE_QUOTES,
          "allowNumericLeadingZeros", JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
          "allowNonNumericNumbers", JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
          "allowBackslashEscapingAnyCharacter",
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
          "allowUnquotedControlChars", JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);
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
  public static Set<String> liberties(BiPredicate<String, Boolean> flags) {
    return LIBERTIES.keySet().stream()
        .filter(name -> flags.test(name, USUAL.contains(name)))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** A factory must not be serialized, since the reader would find the user's own Jackson. */
  public static JsonFactory factory(Set<String> liberties) {
    JsonFactoryBuilder builder =
        new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .rootValueSeparator("")
            .streamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build());
    LIBERTIES.forEach((name, feature) -> builder.configure(feature, liberties.contains(name)));
    return builder.build();
  }
}
