package dev.spindle.sql.parser;

import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.syntax.Node;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Respells a query or an expression from Spark's dialect into Calcite's, token by token. */
final class Dialect {
  private static final Set<String> QUANTIFIERS = Set.of("ALL", "ANY", "SOME");
  private static final Map<String, String> TRIMS =
      Map.of("BOTH", "trim", "LEADING", "ltrim", "TRAILING", "rtrim");

  /** An open parenthesis, and the function whose arguments it holds, if any. */
  private record Nesting(String function, Operators operators) {
    Nesting(String function) {
      this(function, new Operators());
    }
  }

  private final Tokens tokens;
  private final Parameters parameters;
  private final Parsed out;
  private final Deque<Nesting> open = new ArrayDeque<>(List.of(new Nesting("")));
  private boolean afterOperand;
  private boolean startsTable;
  private int positionalUsed;

  Dialect(Tokens tokens, Parameters parameters, ZoneId zone) {
    this.tokens = tokens;
    this.parameters = parameters;
    this.out = new Parsed(zone);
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
    if (!seesLambda() && tokens.skip("(")) {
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
    Optional<Literal> typed = Literals.typed(tokens, out.zone());
    if (typed.isPresent() && Literals.isDaysInShorterUnits(typed.get(), tokens.peek(-1))) {
      out.add(new Slot.Hours(new Node.Constant(typed.get())));
      afterOperand = true;
    } else if (typed.isPresent()) {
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
    } else if (seesLambda()) {
      boolean listed = tokens.skip("(");
      out.add(new Slot.Variables(tokens.names()));
      tokens.expect(listed ? ") ->" : "->");
      add(",", false);
    } else if (seesStarExcept()) {
      addValue(starExcept());
    } else if (tokens.peek(-1).is(",")
        && token.is("LATERAL")
        && tokens.peek(1).isName()
        && tokens.peek(2).is("(")) {
      out.add(tokens.take().text());
      tableFunction();
    } else if (token.is("VALUES") && startsRow(tokens.peek(1))) {
      values();
    } else if (seesKeywordBeforeParenthesis()) {
      add(tokens.take().text(), false);
    } else if (startsTable && token.isName() && tokens.peek(1).is("(")) {
      tableFunction();
    } else if (!addPhrase(Keywords.BEFORE_OPERAND)) {
      nameOrCall();
    }
  }

  private void afterOperand(Token token) {
    String function = open.element().function();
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
    } else if (function.equals("struct") && tokens.skip("AS")) {
      addLabel(tokens.name());
    } else if (tokens.sees("AS (") && tokens.peek(3).is(",") && tokens.skip("AS (")) {
      addLabel(tokens.names());
      tokens.expect(")");
    } else if ((tokens.sees("GROUP BY ALL") || tokens.sees("ORDER BY ALL"))
        && !tokens.peek(3).is(",")) {
      out.add(tokens.take().text() + " BY");
      tokens.expect("BY ALL");
      addValue(Markers.ALL);
    } else if (token.category() == Token.Category.SYMBOL || token.is("DIV")) {
      open.element().operators().respell(tokens, out);
      afterOperand = false;
    } else if (addPhrase(Keywords.AFTER_OPERAND)) {
      open.element().operators().endOperand(token, tokens);
    } else {
      addName();
    }
  }

  private boolean addPhrase(List<Keywords.Phrase> phrases) {
    for (Keywords.Phrase phrase : phrases) {
      if (tokens.skip(phrase.written())) {
        add(phrase.respelt(), phrase.endsOperand());
        if (phrase.written().equals("SELECT")) {
          afterSelect();
        }
        startsTable = phrase.written().equals("FROM") || phrase.written().endsWith("JOIN");
        return true;
      }
    }
    return false;
  }

  private void afterSelect() {
    List<String> broadcast = Hints.broadcast(tokens.gap());
    if (!broadcast.isEmpty()) {
      // For Calcite, each is a hint of the table's name.
      for (int index = 0; index < broadcast.size(); index++) {
        out.add(index == 0 ? "/*+" : ",");
        out.addName(broadcast.get(index));
      }
      out.add("*/");
    }
    if (!tokens.peek(1).is(",") && !tokens.peek(1).is("FROM")) {
      tokens.skip("ALL");
    }
  }

  /** Without a query after it, {@code exists} is a function. */
  private boolean seesKeywordBeforeParenthesis() {
    return tokens.peek(1).is("(")
        && Keywords.BEFORE_PARENTHESIS.stream().anyMatch(tokens::sees)
        && (!tokens.sees("EXISTS") || Keywords.QUERY_STARTS.stream().anyMatch(tokens.peek(2)::is));
  }

  private boolean seesLambda() {
    int end = tokens.afterNames(1, ",");
    return tokens.sees("(")
        ? tokens.peek(end).is(")") && tokens.peek(end + 1).is("->")
        : tokens.peek().isName() && tokens.peek(1).is("->");
  }

  private boolean seesStarExcept() {
    int star = tokens.afterNames(0, ".");
    return (star == 0 || tokens.peek(star - 1).is("."))
        && tokens.peek(star).is("*")
        && tokens.peek(star + 1).is("EXCEPT")
        && tokens.peek(star + 2).is("(");
  }

  private Node starExcept() {
    List<String> qualifier = new ArrayList<>();
    while (!tokens.skip("* EXCEPT (")) {
      qualifier.add(tokens.take().text());
      tokens.expect(".");
    }
    List<Node> starAndNames = new ArrayList<>(List.of(new Node.Star(qualifier)));
    do {
      starAndNames.add(new Node.Name(tokens.name()));
    } while (tokens.skip(","));
    tokens.expect(")");
    return Node.call(Markers.EXCEPT, starAndNames);
  }

  private void addLabel(List<String> names) {
    out.add(",");
    out.add(new Slot.Label(names));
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
    if (AggregateFunctions.exists(name.text()) && tokens.peek(1).isName()) {
      tokens.skip("ALL");
    }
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
