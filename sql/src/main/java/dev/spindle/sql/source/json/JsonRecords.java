package dev.spindle.sql.source.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.source.line.BadRecords;
import dev.spindle.sql.source.line.Lines;
import dev.spindle.sql.text.JsonSyntax;
import java.io.IOException;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records in some lines: each value at the top of a line (or of a file, with multiLine),
 * or if that is an array each of its elements.
 */
final class JsonRecords {
  record Rules(Set<String> liberties, boolean multiLine, BadRecords bad) implements Serializable {}

  /** Is told of each record. */
  interface Visitor {
    /** Reads the value at the parser's current token. Returns what is wrong with it, or null. */
    @Nullable String visit(JsonParser parser, Line text) throws IOException;

    /** The record is malformed, and is to be kept; if it is no JSON, it was not read to its end. */
    void keepMalformed(Line text, boolean isJson);

    /** The record that was visited is sound. */
    void keep();
  }

  private final Lines lines;
  private final Rules rules;
  private final JsonFactory syntax;
  private final Line text = new Line();
  private @Nullable JsonParser parser;
  private boolean inArray;

  JsonRecords(Lines lines, Rules rules) {
    this.lines = lines;
    this.rules = rules;
    this.syntax = JsonSyntax.factory(rules.liberties());
  }

  /** Goes through one record, and returns false if there is none. */
  boolean next(Visitor visitor) throws IOException {
    try {
      JsonParser current = advance();
      if (current == null) {
        return false;
      }
      long line = rules.multiLine() ? current.currentTokenLocation().getLineNr() : lines.count();
      String problem = visitor.visit(current, text);
      if (problem == null) {
        visitor.keep();
      } else if (rules.bad().keeps(lines, line, problem)) {
        visitor.keepMalformed(text, true);
      }
    } catch (JsonProcessingException e) {
      long line =
          rules.multiLine() ? requireNonNull(parser).currentLocation().getLineNr() : lines.count();
      closeParser();
      if (rules.bad().keeps(lines, line, describe(e))) {
        visitor.keepMalformed(text, false);
      }
    }
    return true;
  }

  private @Nullable JsonParser advance() throws IOException {
    while (true) {
      if (parser == null) {
        if (!nextText()) {
          return null;
        }
        parser = syntax.createParser(text.bytes(), text.start(), text.length());
        inArray = false;
      }
      JsonToken token = parser.nextToken();
      if (token == null) {
        closeParser();
      } else if (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
        inArray = !inArray;
      } else {
        return parser;
      }
    }
  }

  private boolean nextText() throws IOException {
    if (!rules.multiLine() || lines.mayJoinFiles()) {
      return lines.next(text);
    }
    lines.readRest(text);
    return text.length() > 0;
  }

  private void closeParser() throws IOException {
    requireNonNull(parser).close();
    parser = null;
  }

  private String describe(JsonProcessingException failure) {
    String cause =
        failure
            .getOriginalMessage()
            .replaceFirst(
                "(?s)\\s*\\((start marker|for \\w+ starting|not recognized as one|JSON String).*",
                "");
    String remedy =
        rules.multiLine()
            ? ""
            : " If a record may take several lines, set the option multiLine=true.";
    return "It is no JSON ("
        + cause
        + ")."
        + (cause.contains("comment")
            ? " To allow comments, set the option allowComments=true."
            : remedy);
  }
}
