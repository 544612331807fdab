package dev.spindle.sql.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts Spark's SQL into tokens. Comments, and so hints, lie between them. */
final class Lexer {
  private static final Pattern BLANK = Pattern.compile("[\\s\\p{Z}\\uFEFF]+|--[^\\r\\n]*");
  private static final Pattern NUMBER =
      Pattern.compile("(?i)(?>\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?(bd|[lsydf])?(?![\\p{L}\\d_])");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_]+");
  private static final Pattern SYMBOL =
      Pattern.compile("(?s)<=>|>>>|<<|>>|<=|>=|<>|!=|==|\\|\\||\\|>|->|=>|::|.");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|([01][0-7]{2})|(.))");

  private final String sql;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(String sql) {
    this.sql = sql;
  }

  /** The last token is always the end. */
  static List<Token> tokens(String sql) {
    Lexer lexer = new Lexer(sql);
    while (lexer.at < sql.length()) {
      lexer.readToken();
    }
    lexer.tokens.add(new Token(Token.Category.END, "", sql.length(), sql.length()));
    return lexer.tokens;
  }

  private void readToken() {
    int start = at;
    char first = sql.charAt(at);
    if (sql.startsWith("/*", at)) {
      skipComment();
    } else if (first == '`') {
      add(Token.Category.QUOTED_NAME, quoted(false), start);
    } else if (first == '\'' || first == '"') {
      add(Token.Category.STRING, quoted(true), start);
    } else if (Character.toLowerCase(first) == 'r'
        && (sql.startsWith("'", at + 1) || sql.startsWith("\"", at + 1))) {
      at++;
      add(Token.Category.STRING, quoted(false), start);
    } else if (!skip(BLANK)) {
      Token.Category category =
          skip(NUMBER)
              ? Token.Category.NUMBER
              : skip(WORD) ? Token.Category.WORD : Token.Category.SYMBOL;
      if (category == Token.Category.SYMBOL) {
        skip(SYMBOL);
      }
      add(category, sql.substring(start, at), start);
    }
  }

  private void add(Token.Category category, String text, int start) {
    tokens.add(new Token(category, text, start, at));
  }

  private boolean skip(Pattern pattern) {
    Matcher matcher = pattern.matcher(sql).region(at, sql.length());
    boolean found = matcher.lookingAt();
    at = found ? matcher.end() : at;
    return found;
  }

  private void skipComment() {
    int start = at;
    int depth = 0;
    do {
      int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
      if (at >= sql.length()) {
        throw new SyntaxError("This comment is never closed", sql, start);
      }
      depth += change;
      at += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  /** A doubled quote stands for one. */
  private String quoted(boolean hasEscapes) {
    int start = at;
    String quote = String.valueOf(sql.charAt(at++));
    StringBuilder text = new StringBuilder();
    Matcher escape = ESCAPE.matcher(sql);
    while (at < sql.length()) {
      if (hasEscapes && escape.region(at, sql.length()).lookingAt()) {
        text.append(unescaped(escape));
        at = escape.end();
      } else if (sql.startsWith(quote, at++) && !sql.startsWith(quote, at)) {
        return text.toString();
      } else {
        text.append(sql.charAt(at - 1));
        at += sql.startsWith(quote, at - 1) ? 1 : 0;
      }
    }
    throw new SyntaxError("This quote is never closed", sql, start);
  }

  private String unescaped(Matcher escape) {
    if (escape.group(3) != null) {
      return Character.toString(Integer.parseInt(escape.group(3), 8));
    } else if (escape.group(4) == null) {
      int codePoint = Integer.parseUnsignedInt(escape.group().substring(2), 16);
      if (!Character.isValidCodePoint(codePoint)) {
        throw new SyntaxError("There is no such character", sql, escape.start());
      }
      return Character.toString(codePoint);
    }
    return switch (escape.group(4)) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "Z" -> "\032";
      // These keep their backslash for the sake of LIKE.
      case "%", "_" -> escape.group();
      default -> escape.group(4);
    };
  }
}
