package dev.spindle.sql.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.spindle.sql.text.JsonSyntax;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path such as {@code $.a[0]['b'][*].c}, followed while the text is read. */
final class JsonPath {
  private static final Pattern STEP =
      Pattern.compile("\\[\\*]|\\[\\s*(\\d{1,9})\\s*]|\\.\\s*([^.\\[]+)|\\['([^'?]+)']");

  /** A field, an element, or with neither every element. */
  private record Step(@Nullable String field, int element) {
    boolean isWildcard() {
      return field == null && element < 0;
    }
  }

  /** How a match is written: a string bare or in quotes, or an array as its elements. */
  private enum Style {
    BARE,
    QUOTED,
    FLAT
  }

  private final List<Step> steps;

  private JsonPath(List<Step> steps) {
    this.steps = steps;
  }

  /** Is empty for text that is no path. */
  static Optional<JsonPath> parse(String path) {
    List<Step> steps = new ArrayList<>();
    Matcher matcher = STEP.matcher(path);
    for (int at = 1; at < path.length(); at = matcher.end()) {
      if (!matcher.region(at, path.length()).lookingAt()) {
        return Optional.empty();
      }
      String element = matcher.group(1);
      steps.add(
          new Step(
              matcher.group(2) == null ? matcher.group(3) : matcher.group(2),
              element == null ? -1 : Integer.parseInt(element)));
    }
    return path.startsWith("$") ? Optional.of(new JsonPath(steps)) : Optional.empty();
  }

  static JsonPath ofField(String name) {
    return new JsonPath(List.of(new Step(name, -1)));
  }

  /** The text of what the path leads to from the parser's value, or null. */
  @Nullable String find(JsonParser parser) throws IOException {
    List<String> found = new ArrayList<>();
    follow(parser, 0, Style.BARE, found);
    return found.isEmpty() ? null : String.join(" ", found);
  }

  /** Adds the matches, and leaves the parser on the last token of its value. */
  private void follow(JsonParser parser, int depth, Style style, List<String> found)
      throws IOException {
    JsonToken token = parser.currentToken();
    Step step = depth < steps.size() ? steps.get(depth) : null;
    if (step == null && style == Style.FLAT && token == JsonToken.START_ARRAY) {
      followEach(parser, depth, style, found);
    } else if (step == null) {
      found.add(
          style == Style.BARE && token == JsonToken.VALUE_STRING
              ? parser.getText()
              : JsonSyntax.compact(parser));
    } else if (token == JsonToken.START_OBJECT && step.field() != null) {
      int before = found.size();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        boolean wanted = found.size() == before && parser.currentName().equals(step.field());
        if (parser.nextToken() != JsonToken.VALUE_NULL && wanted) {
          follow(parser, depth + 1, style, found);
        } else {
          parser.skipChildren();
        }
      }
    } else if (token == JsonToken.START_ARRAY && step.isWildcard()) {
      boolean twice = isWildcard(depth + 1);
      List<String> matches = new ArrayList<>();
      followEach(
          parser,
          depth + (twice ? 2 : 1),
          twice || style == Style.FLAT ? Style.FLAT : Style.QUOTED,
          matches);
      if (!matches.isEmpty()) {
        found.add(
            matches.size() == 1 && style != Style.QUOTED && !twice
                ? matches.get(0)
                : "[" + String.join(",", matches) + "]");
      }
    } else if (token == JsonToken.START_ARRAY && step.element() >= 0) {
      for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        if (index == step.element()) {
          follow(parser, depth + 1, isWildcard(depth + 1) ? Style.QUOTED : style, found);
        } else {
          parser.skipChildren();
        }
      }
    } else {
      parser.skipChildren();
    }
  }

  private void followEach(JsonParser parser, int depth, Style style, List<String> found)
      throws IOException {
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      follow(parser, depth, style, found);
    }
  }

  private boolean isWildcard(int depth) {
    return depth < steps.size() && steps.get(depth).isWildcard();
  }
}
