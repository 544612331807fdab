package dev.spindle.sql.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A place in a statement's tokens. */
final class Tokens {
  private final String sql;
  private final List<Token> all;
  private int next;

  Tokens(String sql) {
    this.sql = sql;
    this.all = new ArrayList<>(Lexer.tokens(sql));
    while (all.size() > 1 && all.get(all.size() - 2).is(";")) {
      all.remove(all.size() - 2);
    }
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return all.get(Math.max(0, Math.min(next + ahead, all.size() - 1)));
  }

  Token take() {
    Token token = peek();
    next++;
    return token;
  }

  boolean ended() {
    return peek().category() == Token.Category.END;
  }

  /** Whether these keywords and symbols, with spaces between them, come next. */
  boolean sees(String phrase) {
    String[] words = phrase.split(" ", -1);
    return IntStream.range(0, words.length).allMatch(index -> peek(index).is(words[index]));
  }

  boolean skip(String phrase) {
    boolean seen = sees(phrase);
    next += seen ? phrase.split(" ", -1).length : 0;
    return seen;
  }

  void expect(String phrase) {
    if (!skip(phrase)) {
      throw error("Expected " + phrase, peek());
    }
  }

  void expectEnd() {
    if (!ended()) {
      throw unexpected(peek());
    }
  }

  /** Takes a name, and any that follow it after dots. */
  List<String> name() {
    List<String> parts = new ArrayList<>();
    do {
      if (!peek().isName()) {
        throw error("Expected a name", peek());
      }
      parts.add(take().text());
    } while (skip("."));
    return parts;
  }

  /** Takes names between commas. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    do {
      names.add(String.join(".", name()));
    } while (skip(","));
    return names;
  }

  /** How far ahead the first token is that is neither a name nor this separator after one. */
  int afterNames(int from, String separator) {
    int ahead = from;
    while (peek(ahead).isName() && peek(ahead + 1).is(separator)) {
      ahead += 2;
    }
    return peek(ahead).isName() ? ahead + 1 : ahead;
  }

  /** The blanks and comments before the next token. */
  String gap() {
    return next == 0 ? "" : sql.substring(peek(-1).end(), peek().start());
  }

  /** Takes all up to the parenthesis that closes an open one, and returns it as written. */
  String textInParentheses() {
    int start = peek().start();
    for (int depth = 0; depth > 0 || !peek().is(")"); ) {
      if (ended()) {
        throw error("Expected )", peek());
      }
      Token token = take();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
    return sql.substring(start, peek().start());
  }

  /** Takes all that remains, and returns it as written. */
  String rest() {
    String text = ended() ? "" : sql.substring(peek().start(), all.get(all.size() - 2).end());
    next = all.size();
    return text;
  }

  SyntaxError error(String what, Token where) {
    return new SyntaxError(what, sql, where.start());
  }

  SyntaxError unexpected(Token token) {
    return error(
        token.category() == Token.Category.END
            ? "Syntax error: the text ends too early"
            : "Syntax error near "
                + sql.substring(token.start(), Math.min(token.end(), token.start() + 40)),
        token);
  }

  SyntaxError unsupported(String what, Token where) {
    return error(what + " is not supported", where);
  }
}
