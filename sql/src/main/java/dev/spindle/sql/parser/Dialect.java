package dev.spindle.sql.parser;

import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.syntax.Node;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Respells a query or an expression from Spark's dialect into Calcite's, token by token. */
final class Dialect {
  private static final Set<String> BITWISE = Set.of("&", "|", "^");
  private static final Set<String> ADDITIVE = Set.of("+", "-", "||");
  private static final Set<String> QUANTIFIERS = Set.of("ALL", "ANY", "SOME");
  private static final Set<String> MULTIPLYING = Set.of("*", "/", "%");
  private static final Map<String, String> TRIMS =
      Map.of("BOTH", "trim", "LEADING", "ltrim", "TRAILING", "rtrim");

  /** An open parenthesis. */
  private static final class Nesting {
    final String function;

    /** The operators of the current operand that bind no tighter than plus. */
    final Set<String> looseOperators = new HashSet<>();

    Nesting(String function) {
      this.function = function;
    }
  }

  private final Tokens tokens;
  private final Parameters parameters;
  private final ZoneId zone;
  private final Parsed out = new Parsed();
  private final Deque<Nesting> open = new ArrayDeque<>(List.of(new Nesting("")));
  private boolean afterOperand;
  private boolean startsTable;
  private int positionalUsed;

  Dialect(Tokens tokens, Parameters parameters, ZoneId zone) {
    this.tokens = tokens;
    this.parameters = parameters;
    this.zone = zone;
  }

  /** Takes all the tokens that remain, and puts {@code prefix} before them. */
  Parsed respell(String prefix) {
    out.add(prefix);
    while (!tokens.ended()) {
      step();
    }
    return out;
  }

  private void step() {
    Token token = tokens.peek();
    out.from(token);
    refuse(Keywords.UNSUPPORTED);
    if (tokens.skip("(")) {
      openParenthesis("");
    } else if (token.is(")") || token.is("]")) {
      if (token.is(")") && open.size() > 1) {
        open.pop();
      }
      add(tokens.take().text(), true);
    } else if (afterOperand) {
      refuse(Keywords.UNSUPPORTED_AFTER_OPERAND);
      afterOperand(token);
    } else {
      beforeOperand(token);
    }
  }

  private void refuse(List<String> phrases) {
    for (String phrase : phrases) {
      if (tokens.sees(phrase)) {
        throw tokens.unsupported(phrase.replace(" (", ""), tokens.peek());
      }
    }
  }

  private void beforeOperand(Token token) {
    if (tokens.peek(1).is("(")
        && QUANTIFIERS.stream().anyMatch(token::is)
        && (tokens.peek(2).is("SELECT") || tokens.peek(2).is("WITH"))) {
      throw tokens.unsupported("A comparison with " + token.text().toUpperCase(Locale.ROOT), token);
    }
    Optional<Literal> typed = Literals.typed(tokens, zone);
    if (typed.isPresent()) {
      addValue(new Node.Constant(typed.get()));
    } else if (token.category() == Token.Category.NUMBER) {
      out.add(new Slot.Digits(tokens.take().text()));
      afterOperand = true;
    } else if (token.category() == Token.Category.STRING) {
      StringBuilder joined = new StringBuilder();
      while (tokens.peek().category() == Token.Category.STRING) {
        joined.append(tokens.take().text());
      }
      addValue(Node.literal(joined.toString()));
    } else if (token.is("?") || token.is(":")) {
      addValue(parameter(tokens.take()));
    } else if (token.is("VALUES") && startsRow(tokens.peek(1))) {
      values();
    } else if (tokens.peek(1).is("(") && Keywords.BEFORE_PARENTHESIS.stream().anyMatch(token::is)) {
      add(tokens.take().text(), false);
    } else if (startsTable && token.isName() && tokens.peek(1).is("(")) {
      tableFunction();
    } else if (!addPhrase(Keywords.BEFORE_OPERAND)) {
      nameOrCall();
    }
  }

  private void afterOperand(Token token) {
    String function = open.element().function;
    if (tokens.skip(".")) {
      out.add(".");
      if (tokens.skip("*")) {
        out.add("*");
      } else {
        addName();
      }
    } else if (token.is("AS") && (function.equals("cast") || function.equals("try_cast"))) {
      tokens.take();
      out.add(",");
      out.add(new Slot.Target(Schemas.parseType(tokens.textInParentheses())));
    } else if (tokens.skip("::")) {
      postfixCast();
    } else if (Keywords.SEPARATORS.getOrDefault(function, List.of()).stream()
        .anyMatch(tokens::skip)) {
      add(",", false);
    } else if (!function.isEmpty()
        && tokens.sees("IGNORE NULLS )")
        && AggregateFunctions.exists(function)
        && tokens.skip("IGNORE NULLS")) {
      out.add(", TRUE");
    } else if (tokens.skip("FILTER ( WHERE")) {
      out.add("FILTER");
      openParenthesis("");
      out.add("WHERE");
    } else if (tokens.skip("WITH ROLLUP") || tokens.skip("WITH CUBE")) {
      out.add(",");
      out.add(new Slot.Sets(tokens.peek(-1).is("CUBE")));
    } else if (tokens.sees("GROUPING SETS")) {
      throw tokens.unsupported("GROUPING SETS after a list of keys, rather than in it,", token);
    } else if (tokens.skip("LATERAL VIEW")) {
      lateralView();
    } else if (token.is("->")) {
      throw tokens.unsupported("A lambda in SQL text", token);
    } else if (token.category() == Token.Category.SYMBOL || token.is("DIV")) {
      operator(tokens.take());
    } else if (addPhrase(Keywords.AFTER_OPERAND)) {
      open.element().looseOperators.clear();
    } else {
      addName();
    }
  }

  private void operator(Token token) {
    String symbol = token.text().toLowerCase(Locale.ROOT);
    Set<String> loose = open.element().looseOperators;
    if (BITWISE.contains(symbol) || ADDITIVE.contains(symbol)) {
      loose.add(symbol);
    } else if (!MULTIPLYING.contains(symbol) && !token.is("DIV")) {
      loose.clear();
    }
    // They are all respelt with plus, which is right only while they need no order among
    // themselves.
    if (loose.size() > 1 && !Collections.disjoint(loose, BITWISE)) {
      throw tokens.error(
          "Add parentheses to say which of " + new TreeSet<>(loose) + " comes first", token);
    }
    if (BITWISE.contains(symbol) || token.is("||") || token.is("DIV")) {
      String carrier = token.is("DIV") ? "*" : "+";
      out.add(carrier);
      out.add(new Slot.Operator(token.is("||") ? "concat" : symbol));
      add(carrier, false);
    } else {
      add(
          Optional.ofNullable(Keywords.OPERATORS.get(symbol))
              .orElseThrow(() -> tokens.unexpected(token)),
          false);
    }
  }

  private boolean addPhrase(List<Keywords.Phrase> phrases) {
    for (Keywords.Phrase phrase : phrases) {
      if (tokens.skip(phrase.written())) {
        add(phrase.respelt(), phrase.endsOperand());
        startsTable = phrase.written().equals("FROM") || phrase.written().endsWith("JOIN");
        return true;
      }
    }
    return false;
  }

  private void nameOrCall() {
    Token name = tokens.peek();
    if (!name.isName() || !tokens.peek(1).is("(")) {
      addName();
      return;
    }
    tokens.take();
    tokens.take();
    String side =
        name.is("TRIM") && !tokens.peek(1).is(")")
            ? TRIMS.get(tokens.peek().text().toUpperCase(Locale.ROOT))
            : null;
    if (side != null && tokens.peek().category() == Token.Category.WORD) {
      tokens.take();
      tokens.skip("FROM");
      out.addName(side);
    } else {
      out.addName(name.text());
    }
    openParenthesis(name.text().toLowerCase(Locale.ROOT));
  }

  private void addName() {
    if (!tokens.peek().isName()) {
      throw tokens.unexpected(tokens.peek());
    }
    out.addName(tokens.take().text());
    afterOperand = true;
  }

  /** {@code x::int} goes as an element of x. */
  private void postfixCast() {
    String type = tokens.take().text();
    if (tokens.skip("(")) {
      type += "(" + tokens.textInParentheses() + tokens.take().text();
    }
    out.add("[");
    out.add(new Slot.Target(Schemas.parseType(type)));
    out.add("]");
  }

  private static boolean startsRow(Token token) {
    return token.is("(")
        || token.is("NULL")
        || token.is("-")
        || token.category() == Token.Category.NUMBER
        || token.category() == Token.Category.STRING;
  }

  /** Calcite wants parentheses around VALUES in a FROM, and takes them anywhere. */
  private void values() {
    tokens.take();
    add("( VALUES", false);
    int depth = open.size();
    do {
      step();
    } while (!tokens.ended()
        && (open.size() > depth
            || !afterOperand
            || (tokens.peek().category() == Token.Category.SYMBOL && !tokens.peek().is(")"))));
    out.add(")");
  }

  /** {@code LATERAL VIEW [OUTER] f(x) t [AS] a, b} goes as a join with a table function. */
  private void lateralView() {
    out.add(tokens.skip("OUTER") ? "OUTER APPLY" : "CROSS APPLY");
    tableFunction();
    out.add("AS");
    if (tokens.sees("AS")) {
      out.addName("");
    } else {
      addName();
    }
    if (tokens.skip("AS")
        || (tokens.peek().isName()
            && !tokens.sees("LATERAL")
            && Keywords.AFTER_OPERAND.stream()
                .noneMatch(phrase -> tokens.sees(phrase.written())))) {
      out.add("(");
      do {
        addName();
        out.add(tokens.sees(",") ? "," : ")");
      } while (tokens.skip(","));
    }
  }

  private void tableFunction() {
    add("TABLE (", false);
    int depth = open.size();
    do {
      step();
    } while (!tokens.ended() && open.size() > depth);
    out.add(")");
  }

  private Node parameter(Token marker) {
    boolean named = marker.is(":");
    String name = named ? String.join(".", tokens.name()) : "";
    Node value =
        named
            ? parameters.named().get(name)
            : positionalUsed < parameters.positional().size()
                ? parameters.positional().get(positionalUsed++)
                : null;
    if (value == null) {
      throw tokens.error("No value was given for this parameter", marker);
    }
    return value;
  }

  private void openParenthesis(String function) {
    open.push(new Nesting(function));
    add("(", false);
  }

  private void addValue(Node value) {
    out.add(new Slot.Value(value));
    afterOperand = true;
  }

  private void add(String respelt, boolean endsOperand) {
    startsTable = false;
    out.add(respelt);
    afterOperand = endsOperand;
  }
}
