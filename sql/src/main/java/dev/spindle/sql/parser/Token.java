package dev.spindle.sql.parser;

/**
 * A word, a literal or a symbol of a statement.
 *
 * @param text a name or a string without its quotes and escapes, and else as it was written
 * @param start where it begins in the statement
 */
record Token(Category category, String text, int start, int end) {
  enum Category {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    END
  }

  /** Whether it is this keyword, in any case, or this symbol. */
  boolean is(String written) {
    return (category == Category.WORD || category == Category.SYMBOL)
        && text.equalsIgnoreCase(written);
  }

  boolean isName() {
    return category == Category.WORD || category == Category.QUOTED_NAME;
  }
}
