package dev.spindle.sql.parser;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.window.WindowFrame;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's trees into unresolved expressions. */
final class Expressions {
  private static final Set<String> WITHOUT_PARENTHESES =
      Set.of("current_date", "current_timestamp");
  private static final Set<String> CASTS =
      Set.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal",
          "string",
          "binary",
          "date",
          "timestamp");

  /** With three arguments, these take a unit first. */
  private static final Map<String, String> WITH_UNIT =
      Map.of(
          "timestampadd",
          "timestampadd",
          "dateadd",
          "timestampadd",
          "date_add",
          "timestampadd",
          "timestampdiff",
          "timestampdiff",
          "datediff",
          "timestampdiff",
          "date_diff",
          "timestampdiff");

  private final Parsed parsed;
  private final Predicate<String> isColumn;

  /** So that a call that is written twice, as in GROUP BY, gives equal nodes. */
  private final Map<List<?>, Node> lambdaCalls = new HashMap<>();

  private final Map<String, SqlWindow> windows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The columns of the inputs hide the functions that need no parentheses. */
  Expressions(Parsed parsed, List<SqlNode> namedWindows, Relation... inputs) {
    this.parsed = parsed;
    this.isColumn =
        name ->
            Stream.of(inputs).anyMatch(input -> Nodes.isKnown(new Node.Name(List.of(name)), input));
    for (SqlNode window : namedWindows) {
      windows.put(
          parsed.name(requireNonNull(((SqlWindow) window).getDeclName())), (SqlWindow) window);
    }
  }

  static AnalysisFailure unsupported(String what) {
    return new AnalysisFailure(what + " is not supported.");
  }

  List<Node> all(List<SqlNode> nodes) {
    List<Node> items = new ArrayList<>();
    for (SqlNode node : nodes) {
      items.add(
          parsed.slot(node) instanceof Slot.Label label
              ? new Node.Alias(items.remove(items.size() - 1), label.names(), null)
              : of(node));
    }
    return List.copyOf(items);
  }

  Node of(SqlNode node) {
    Slot slot = parsed.slot(node);
    if (slot instanceof Slot.Value value) {
      return value.node();
    } else if (slot instanceof Slot.Hours hours) {
      return hours.node();
    } else if (slot instanceof Slot.Digits digits) {
      return new Node.Constant(Literals.number(digits.text()));
    } else if (slot != null) {
      throw unsupported("A lambda or a list of aliases in this place");
    } else if (node instanceof SqlLiteral literal) {
      return Node.literal(literal.getValue());
    } else if (node instanceof SqlIdentifier identifier) {
      List<String> parts = parsed.names(identifier);
      if (identifier.isStar()) {
        return new Node.Star(parts);
      }
      String word = parsed.name(identifier).toLowerCase(Locale.ROOT);
      return WITHOUT_PARENTHESES.contains(word) && !isColumn.test(word)
          ? Node.call(word)
          : new Node.Name(parts);
    } else if (node.isA(SqlKind.QUERY)) {
      return new Node.Subquery(Node.Subquery.Use.SCALAR, List.of(), node);
    } else if (node instanceof SqlCall call) {
      return call(call);
    }
    throw unsupported("A list in this place");
  }

  private Node call(SqlCall call) {
    return switch (call.getKind()) {
      case AND,
          OR,
          NOT,
          EQUALS,
          LESS_THAN,
          LESS_THAN_OR_EQUAL,
          GREATER_THAN,
          GREATER_THAN_OR_EQUAL,
          NOT_EQUALS,
          DIVIDE,
          MOD ->
          applying(call.getOperator().getName().toLowerCase(Locale.ROOT), call);
      case PLUS, MINUS, TIMES -> arithmetic(call);
      case MINUS_PREFIX ->
          parsed.slot(call.operand(0)) instanceof Slot.Digits digits
              ? new Node.Constant(Literals.number("-" + digits.text()))
              : applying("negative", call);
      case PLUS_PREFIX -> applying("~", call);
      case IS_NULL -> applying("isnull", call);
      case IS_NOT_NULL -> applying("isnotnull", call);
      case IS_TRUE, IS_NOT_TRUE ->
          negated(
              call.getKind() == SqlKind.IS_NOT_TRUE,
              Node.call("<=>", operand(call, 0), Node.literal(true)));
      case IS_FALSE, IS_NOT_FALSE ->
          negated(
              call.getKind() == SqlKind.IS_NOT_FALSE,
              Node.call("<=>", operand(call, 0), Node.literal(false)));
      case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
          negated(call.getKind() == SqlKind.IS_DISTINCT_FROM, applying("<=>", call));
      case BETWEEN ->
          negated(((SqlBetweenOperator) call.getOperator()).isNegated(), applying("between", call));
      case LIKE, RLIKE -> like(call);
      case IN, NOT_IN ->
          negated(call.getKind() == SqlKind.NOT_IN, in(call.operand(0), call.operand(1)));
      case EXISTS -> new Node.Subquery(Node.Subquery.Use.EXISTS, List.of(), call.operand(0));
      case CASE -> caseWhen((SqlCase) call);
      case ROW -> applying("struct", call);
      case AS -> operand(call, 0).as(parsed.name(call.operand(1)));
      case DOT -> new Node.Extract(operand(call, 0), Node.literal(parsed.name(call.operand(1))));
      case ITEM ->
          parsed.slot(call.operand(1)) instanceof Slot.Target target
              ? new Node.Cast(operand(call, 0), target.type(), false)
              : new Node.Extract(operand(call, 0), operand(call, 1));
      case DESCENDING -> new Node.Order(operand(call, 0), false, false);
      case NULLS_FIRST, NULLS_LAST -> {
        Node.Order order = Node.Order.of(operand(call, 0));
        yield new Node.Order(
            order.child(), order.ascending(), call.getKind() == SqlKind.NULLS_FIRST);
      }
      case OTHER_FUNCTION -> function(call);
      case FILTER -> {
        Node.Invocation function = invocation(call.operand(0));
        yield new Node.Invocation(
            function.name(), function.arguments(), function.distinct(), operand(call, 1));
      }
      case IGNORE_NULLS -> ignoringNulls(invocation(call.operand(0)));
      case RESPECT_NULLS -> operand(call, 0);
      case OVER -> over(operand(call, 0), call.operand(1));
      default -> throw unsupported(call.getOperator().getName() + " in an expression");
    };
  }

  private Node operand(SqlCall call, int index) {
    return of(call.operand(index));
  }

  private Node applying(String function, SqlCall call) {
    return Node.call(function, all(call.getOperandList()));
  }

  private static Node negated(boolean negates, Node condition) {
    return negates ? Node.call("not", condition) : condition;
  }

  /** Plus and times also carry the operators that Calcite lacks, as {@code (a + ?) + b}. */
  private Node arithmetic(SqlCall call) {
    if (call.operand(0) instanceof SqlCall left
        && left.getKind() == call.getKind()
        && parsed.slot(left.operand(1)) instanceof Slot.Operator operator) {
      return Node.call(operator.function(), operand(left, 0), operand(call, 1));
    }
    boolean timed =
        call.getKind() != SqlKind.TIMES
            && call.getOperandList().stream()
                .map(parsed::slot)
                .anyMatch(Slot.Hours.class::isInstance);
    Node result = applying(call.getOperator().getName(), call);
    return timed
        ? new Node.Custom(
            "timestamp",
            List.of(result),
            (value, javaTime) ->
                value.get(0).type().equals(Type.DATE)
                    ? Casts.cast(value.get(0), Type.TIMESTAMP, parsed.zone())
                    : value.get(0))
        : result;
  }

  /** {@code LIKE ANY (a, b)} arrives as a call of {@code any}. */
  private Node like(SqlCall call) {
    boolean negates = ((SqlLikeOperator) call.getOperator()).isNegated();
    String function = call.getOperator().getName().replace("NOT ", "").toLowerCase(Locale.ROOT);
    List<Node> operands = all(call.getOperandList());
    if (operands.size() == 2
        && operands.get(1) instanceof Node.Invocation patterns
        && Set.of("any", "some", "all").contains(patterns.name())) {
      return patterns.arguments().stream()
          .map(pattern -> negated(negates, Node.call(function, operands.get(0), pattern)))
          .reduce(
              (first, second) ->
                  Node.call(patterns.name().equals("all") ? "and" : "or", first, second))
          .orElseThrow(() -> new AnalysisFailure("LIKE needs a pattern."));
    }
    return negated(negates, Node.call(function, operands));
  }

  private Node withLambdas(String function, List<SqlNode> operands) {
    List<Node> values = new ArrayList<>();
    List<Lambda> lambdas = new ArrayList<>();
    for (Iterator<SqlNode> rest = operands.iterator(); rest.hasNext(); ) {
      SqlNode operand = rest.next();
      if (parsed.slot(operand) instanceof Slot.Variables variables) {
        lambdas.add(new Lambda(variables.names(), of(rest.next())));
      } else if (lambdas.isEmpty()) {
        values.add(of(operand));
      } else {
        throw new AnalysisFailure(
            "A lambda must come after the other arguments of `" + function + "`.");
      }
    }
    return lambdaCalls.computeIfAbsent(
        List.of(function, values, lambdas), written -> Lambda.call(function, values, lambdas));
  }

  private Node in(SqlNode sought, SqlNode among) {
    if (among instanceof SqlNodeList list) {
      return Node.call("in", all(Stream.concat(Stream.of(sought), list.stream()).toList()));
    }
    return new Node.Subquery(
        Node.Subquery.Use.IN,
        all(
            sought.getKind() == SqlKind.ROW
                ? ((SqlCall) sought).getOperandList()
                : List.of(sought)),
        among);
  }

  private Node caseWhen(SqlCase call) {
    List<SqlNode> parts = new ArrayList<>();
    for (int branch = 0; branch < call.getWhenOperands().size(); branch++) {
      parts.add(call.getWhenOperands().get(branch));
      parts.add(call.getThenOperands().get(branch));
    }
    SqlNode otherwise = call.getElseOperand();
    if (otherwise != null
        && !(otherwise instanceof SqlLiteral literal && literal.getValue() == null)) {
      parts.add(otherwise);
    }
    return Node.call("case", all(parts));
  }

  private Node function(SqlCall call) {
    String name = parsed.name(call.getOperator().getNameAsId()).toLowerCase(Locale.ROOT);
    List<SqlNode> operands = call.getOperandList();
    if (operands.size() == 2 && parsed.slot(operands.get(1)) instanceof Slot.Target target) {
      return new Node.Cast(operand(call, 0), target.type(), name.equals("try_cast"));
    } else if (operands.stream().map(parsed::slot).anyMatch(Slot.Variables.class::isInstance)) {
      return withLambdas(name, operands);
    } else if (operands.size() == 1 && CASTS.contains(name)) {
      return new Node.Cast(operand(call, 0), Schemas.parseType(name), false);
    }
    List<Node> arguments = new ArrayList<>(all(operands));
    if (name.equals("count")
        && call.getFunctionQuantifier() == null
        && arguments.equals(List.of(new Node.Star(List.of())))) {
      return Node.call(name, Node.literal(1));
    }
    String withUnit =
        name.equals("extract") ? name : arguments.size() == 3 ? WITH_UNIT.get(name) : null;
    if (withUnit != null && !arguments.isEmpty() && arguments.get(0) instanceof Node.Name unit) {
      arguments.set(0, Node.literal(String.join(".", unit.parts())));
      return Node.call(withUnit, arguments);
    }
    return new Node.Invocation(name, arguments, call.getFunctionQuantifier() != null, null);
  }

  private Node.Invocation invocation(SqlNode node) {
    if (of(node) instanceof Node.Invocation call) {
      return call;
    }
    throw unsupported("FILTER or IGNORE NULLS in this place");
  }

  /** The functions take it as their last argument. */
  private static Node ignoringNulls(Node.Invocation call) {
    List<Node> full =
        switch (call.name()) {
          case "first", "first_value", "last", "last_value", "any_value" -> List.of(call);
          case "nth_value" -> List.of(call, call);
          case "lag", "lead" -> List.of(call, Node.literal(1), Node.literal(null));
          default -> throw unsupported("IGNORE NULLS on " + call.name());
        };
    List<Node> arguments = new ArrayList<>(call.arguments());
    if (arguments.size() > full.size()
        || full.subList(arguments.size(), full.size()).contains(call)) {
      throw unsupported("IGNORE NULLS on " + call.name() + " with these arguments");
    }
    arguments.addAll(full.subList(arguments.size(), full.size()));
    arguments.add(Node.literal(true));
    return new Node.Invocation(call.name(), arguments, call.distinct(), call.filter());
  }

  private Node over(Node function, SqlNode written) {
    SqlWindow window = written instanceof SqlWindow inline ? inline : named(written);
    SqlIdentifier base = window.getRefName();
    if (base != null) {
      if (!window.getPartitionList().isEmpty()
          || !window.getOrderList().isEmpty()
          || window.getLowerBound() != null
          || !(written instanceof SqlWindow)) {
        throw unsupported("A window that builds on another");
      }
      return over(function, base);
    }
    SqlNode lower = window.getLowerBound();
    SqlNode upper = window.getUpperBound();
    WindowFrame frame =
        lower == null
            ? null
            : new WindowFrame(
                !window.isRows(), offset(lower), upper == null ? Literal.of(0) : offset(upper));
    return new Node.Over(
        function, all(window.getPartitionList()), all(window.getOrderList()), frame);
  }

  private SqlWindow named(SqlNode name) {
    return Optional.ofNullable(windows.get(parsed.name(name)))
        .orElseThrow(() -> new AnalysisFailure("There is no window `" + parsed.name(name) + "`."));
  }

  private @Nullable Literal offset(SqlNode bound) {
    if (!(bound instanceof SqlCall call)) {
      return SqlWindow.isCurrentRow(bound) ? Literal.of(0) : null;
    } else if (operand(call, 0) instanceof Node.Constant distance) {
      return call.getKind() == SqlKind.FOLLOWING
          ? distance.value()
          : (Literal) Functions.call("negative", List.of(distance.value()), ZoneOffset.UTC);
    }
    throw unsupported("A window's frame whose offset is no literal");
  }
}
