package dev.spindle.sql.parser;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlSelect;

/** The ways in for SQL text. */
public final class Sql {
  /** What there is to show of a statement's result. */
  public enum Output {
    ROWS,
    /** One value of several lines. */
    TEXT,
    NOTHING
  }

  /** One item of a select list, read by itself. */
  private record Item(Node node, Parsed parsed) {
    static Item read(String text, Catalog catalog, Relation... inputs) {
      Tokens tokens = new Tokens(Variables.substitute(text, catalog::setting));
      Token first = tokens.peek();
      Parsed parsed = new Dialect(tokens, Parameters.NONE, catalog.zone()).respell("SELECT");
      if (parsed.tree(tokens) instanceof SqlSelect select
          && !select.isDistinct()
          && Stream.of(
                  select.getFrom(),
                  select.getWhere(),
                  select.getGroup(),
                  select.getHaving(),
                  select.getQualify())
              .allMatch(Objects::isNull)) {
        List<Node> items =
            new Expressions(parsed, select.getWindowList(), inputs).all(select.getSelectList());
        if (items.size() == 1) {
          return new Item(items.get(0), parsed);
        }
      }
      throw tokens.error("Expected one expression", first);
    }
  }

  private Sql() {}

  public static Output output(String statement) {
    return Statement.output(new Tokens(statement));
  }

  /** In capitals. */
  public static List<String> keywords() {
    return Stream.concat(Statement.WORDS.stream(), Keywords.words()).distinct().toList();
  }

  /**
   * A query runs only when its relation is read. Any other statement has taken effect on return.
   */
  public static Relation statement(String text, Parameters parameters, Catalog catalog) {
    return new Statement(
            new Tokens(Variables.substitute(text, catalog::setting)), parameters, catalog)
        .run();
  }

  /** Reads one item of a select list. */
  public static Node expression(String text, Catalog catalog) {
    return Item.read(text, catalog).node();
  }

  /** The rows that meet a condition, which may have subqueries. */
  public static Relation filter(Relation input, String condition, Catalog catalog) {
    Item item = Item.read(condition, catalog, input);
    return Nodes.hasSubquery(item.node())
        ? Subqueries.filtered(
            new Queries(catalog, catalog::viewOrFiles, item.parsed()),
            input,
            Nodes.conjuncts(item.node()))
        : RowOperations.filter(input, item.node());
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
