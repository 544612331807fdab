package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.syntax.Node;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlSelect;

/** The ways in for SQL text. */
public final class Sql {
  private Sql() {}

  /**
   * A query runs only when its relation is read. Any other statement has taken effect on return.
   */
  public static Relation statement(String text, Parameters parameters, Catalog catalog) {
    return new Statement(new Tokens(text), parameters, catalog).run();
  }

  /** Reads one item of a select list. */
  public static Node expression(String text, ZoneId zone) {
    Tokens tokens = new Tokens(text);
    Token first = tokens.peek();
    Parsed parsed = new Dialect(tokens, Parameters.NONE, zone).respell("SELECT");
    if (parsed.tree(tokens) instanceof SqlSelect select
        && select.getSelectList().size() == 1
        && !select.isDistinct()
        && Stream.of(select.getFrom(), select.getWhere(), select.getGroup(), select.getHaving())
            .allMatch(Objects::isNull)) {
      return new Expressions(parsed, select.getWindowList()).of(select.getSelectList().get(0));
    }
    throw tokens.error("Expected one expression", first);
  }

  /**
   * Cuts a script at its semicolons, and leaves out empty statements. The text before each is
   * replaced by blanks, so that an error shows its line in the script.
   */
  public static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    Token first = null;
    for (Token token : Lexer.tokens(script)) {
      boolean ends = token.is(";") || token.category() == Token.Category.END;
      if (ends && first != null) {
        String blanks =
            script
                .substring(0, first.start())
                .replaceAll("[^\n]*\n", "\n")
                .replaceAll("[^\n]", " ");
        statements.add(blanks + script.substring(first.start(), token.start()));
      }
      first = ends ? null : Objects.requireNonNullElse(first, token);
    }
    return statements;
  }

  /** Whether the text ends in a semicolon that is outside all quotes and comments. */
  public static boolean isComplete(String text) {
    try {
      List<Token> tokens = Lexer.tokens(text);
      return tokens.size() == 1 || tokens.get(tokens.size() - 2).is(";");
    } catch (SyntaxError unclosed) {
      return false;
    }
  }
}
