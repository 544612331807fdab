package dev.spindle.sql.analysis;

import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.Generators;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.time.TimeWindows;
import dev.spindle.sql.syntax.Identifiers;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.syntax.NodeText;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.window.WindowFunctions;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives expressions their meaning over one input. */
final class Resolver {
  private static final String GROUPING = "grouping";
  private static final String GROUPING_ID = "grouping_id";

  private final Relation input;
  private final Scope scope;
  private final ZoneId zone;
  private final Deferred deferred;
  private final List<Term> earlierAliases = new ArrayList<>();
  private final Map<Node, Term> keyTerms = new HashMap<>();
  private @Nullable List<Expression> setKeys;

  Resolver(Relation input, boolean seesDropped) {
    this.input = input;
    this.scope = new Scope(input, seesDropped);
    this.zone = input.environment().zone();
    this.deferred = new Deferred(input);
  }

  /** Whether the node itself, unless it is over a window, gives one value for each group. */
  static boolean isAggregate(Node node) {
    return node instanceof Node.CustomAggregate
        || (node instanceof Node.Invocation call
            && (AggregateFunctions.exists(call.name())
                || call.name().equalsIgnoreCase(GROUPING)
                || call.name().equalsIgnoreCase(GROUPING_ID)));
  }

  static boolean isTimeWindow(Node node) {
    return node instanceof Node.Invocation call && call.name().equalsIgnoreCase(TimeWindows.NAME);
  }

  Deferred deferred() {
    return deferred;
  }

  /** Resolves the keys of an aggregation. A random key that is also selected stays one value. */
  List<Expression> groupBy(List<Node> nodes, boolean hasSets) {
    List<Expression> keys = new ArrayList<>();
    for (Node node : nodes) {
      Term term = resolve(node);
      keyTerms.put(node, term);
      keys.add(Checks.comparable(plain(term, "a key to group by"), "group by"));
    }
    setKeys = hasSets ? keys : null;
    return keys;
  }

  Expression scalar(Node node, String clause) {
    return plain(resolve(node), clause);
  }

  /** Resolves what a select lists: stars and generators too, and the aliases before it. */
  List<Term> select(List<Node> items) {
    List<Term> terms = new ArrayList<>();
    for (Node item : expand(items)) {
      Node bare = item;
      while (bare instanceof Node.Alias alias) {
        bare = alias.child();
      }
      if (bare instanceof Node.Invocation call && Generators.isGenerator(call.name())) {
        terms.addAll(
            calls().generate(call, item instanceof Node.Alias alias ? alias.names() : List.of()));
      } else {
        Term term = resolve(item);
        terms.add(term);
        if (item instanceof Node.Alias && term.expression().deterministic()) {
          earlierAliases.add(term);
        }
      }
    }
    return terms;
  }

  List<Node> expand(List<Node> nodes) {
    return nodes.stream().flatMap(node -> expand(node).stream()).toList();
  }

  /** The columns that a star stands for, or else the node itself. */
  List<Node> expand(Node node) {
    if (node instanceof Node.Several several) {
      return expand(several.items());
    }
    if (!(node instanceof Node.Star star)) {
      return List.of(node);
    }
    List<Integer> columns = scope.all(star.target());
    if (star.target().isEmpty() || !columns.isEmpty()) {
      return columns.stream().<Node>map(Node.Position::new).toList();
    }
    Node struct = new Node.Name(star.target());
    Type type = resolve(struct).expression().type();
    if (type.kind() != Kind.STRUCT) {
      throw new AnalysisFailure(
          "Only a struct or a table can be expanded by a star, but "
              + NodeText.of(struct)
              + " is "
              + type
              + ".");
    }
    return type.fields().stream()
        .map(field -> new Node.Extract(struct, Node.literal(field.name())).as(field.name()))
        .toList();
  }

  Term resolve(Node node) {
    Term key = keyTerms.isEmpty() ? null : keyTerms.get(node);
    if (key != null) {
      return key;
    } else if (node instanceof Node.Name name) {
      return name(name.parts());
    } else if (node instanceof Node.Pinned pinned) {
      return column(scope.find(pinned), pinned.name());
    } else if (node instanceof Node.Position position) {
      return column(position.index(), input.attributes().get(position.index()).name());
    } else if (node instanceof Node.Constant constant) {
      return new Term(constant.value(), Functions.literalName(constant.value()));
    } else if (node instanceof Node.Invocation call) {
      return call(call);
    } else if (node instanceof Node.Custom call) {
      List<Term> arguments = arguments(call.arguments());
      return new Term(
          call.binder().bind(Term.expressions(arguments), input.environment().javaTime()),
          CallNames.plain(call.name(), arguments));
    } else if (node instanceof Node.CustomAggregate call) {
      return calls().aggregate(call);
    } else if (node instanceof Node.Alias alias) {
      return alias(alias);
    } else if (node instanceof Node.Cast cast) {
      return cast(cast);
    } else if (node instanceof Node.Extract extract) {
      return extract(resolve(extract.child()), resolve(extract.key()));
    } else if (node instanceof Node.UpdateField update) {
      Term struct = resolve(update.struct());
      Node value = update.value();
      return new Term(
          StructUpdates.apply(
              struct.expression(),
              update.path(),
              value == null ? null : resolve(value).expression(),
              zone),
          "update_fields("
              + struct.text()
              + (value == null ? ", dropfield())" : ", WithField(" + resolve(value).text() + "))"));
    } else if (node instanceof Node.Over over) {
      return calls().over(over);
    }
    throw new AnalysisFailure(
        node instanceof Node.Order
            ? "The order " + NodeText.of(node) + " can only be given to a sort or a window."
            : node instanceof Node.Subquery
                ? "A subquery is not supported in this place."
                : "A star can only be selected, or be an argument of a function.");
  }

  SortKey sortKey(Node node) {
    Node.Order order = Node.Order.of(node);
    return new SortKey(
        Checks.comparable(resolve(order.child()).expression(), "sort by"),
        order.ascending(),
        order.nullsFirst());
  }

  Expression plain(Term term, String clause) {
    List<Deferred.Value> used = deferred.usedBy(term.expression());
    if (!used.isEmpty()) {
      Deferred.Value value = used.get(0);
      throw new AnalysisFailure(
          "%s cannot be in %s: %s. Compute it as a column first, with %s."
              .formatted(
                  value instanceof Deferred.Windowed
                      ? "A window function"
                      : value instanceof Deferred.Generated ? "A time window" : "An aggregate",
                  clause,
                  term.text(),
                  value instanceof Deferred.Windowed || value instanceof Deferred.Generated
                      ? "withColumn"
                      : "agg"));
    }
    return term.expression();
  }

  List<Term> arguments(List<Node> nodes) {
    return expand(nodes).stream().map(this::resolve).toList();
  }

  private DeferredCalls calls() {
    return new DeferredCalls(this, zone);
  }

  private Term column(int index, String spelling) {
    Attribute source = input.attributes().get(index);
    return new Term(input.column(index), spelling, spelling, source, source.metadata());
  }

  private Term name(List<String> parts) {
    Scope.Match match = scope.find(parts).orElse(null);
    Term term = match == null ? earlierAlias(parts) : column(match.index(), match.spelling());
    for (String field : match == null ? parts.subList(1, parts.size()) : match.fields()) {
      term = extract(term, new Term(Literal.of(field), field)).named(field);
    }
    return term;
  }

  private Term earlierAlias(List<String> parts) {
    List<Term> found =
        earlierAliases.stream()
            .filter(alias -> alias.name().equalsIgnoreCase(parts.get(0)))
            .toList();
    if (found.size() != 1) {
      throw scope.unknown(parts);
    }
    return new Term(found.get(0).expression(), "lateralAliasReference(" + parts.get(0) + ")");
  }

  private Term alias(Node.Alias alias) {
    if (alias.names().size() != 1) {
      throw new AnalysisFailure(
          "Only a generator such as explode takes several names, unlike "
              + NodeText.of(alias.child())
              + ".");
    }
    Term child = resolve(alias.child());
    String name = alias.names().get(0);
    return new Term(
        child.expression(),
        child.text() + " AS " + Identifiers.quoteIfNeeded(name),
        name,
        null,
        alias.metadata() == null ? child.metadata() : alias.metadata());
  }

  private Term cast(Node.Cast cast) {
    Term child = resolve(cast.child());
    Expression value =
        cast.lenient()
            ? Casts.tryCast(child.expression(), cast.type(), zone)
            : Casts.cast(child.expression(), cast.type(), zone);
    Term term =
        new Term(
            value,
            (cast.lenient() ? "TRY_CAST(" : "CAST(")
                + child.text()
                + " AS "
                + CallNames.type(cast.type())
                + ")");
    Node innermost = cast.child();
    while (innermost instanceof Node.Cast inner) {
      innermost = inner.child();
    }
    // A column or an alias keeps its name, unlike a nested field.
    boolean named =
        innermost instanceof Node.Alias
            || (isNamed(innermost) && resolve(innermost).source() != null);
    return named ? term.named(child.name()) : term;
  }

  private static boolean isNamed(Node node) {
    return node instanceof Node.Name
        || node instanceof Node.Pinned
        || node instanceof Node.Position
        || node instanceof Node.Alias;
  }

  private Term extract(Term base, Term key) {
    Type type = base.expression().type();
    boolean isField =
        type.kind() == Kind.STRUCT
            || (type.kind() == Kind.ARRAY && key.expression().type().kind() == Kind.STRING);
    return new Term(
        Functions.extract(base.expression(), key.expression(), zone),
        base.text() + (isField ? "." + key.text() : "[" + key.text() + "]"));
  }

  private Term call(Node.Invocation call) {
    String name = call.name().toLowerCase(Locale.ROOT);
    if (AggregateFunctions.exists(name)) {
      return calls().aggregate(call);
    } else if (call.distinct() || call.filter() != null) {
      throw new AnalysisFailure(
          "Only an aggregate function takes DISTINCT or FILTER, and " + name + " is none.");

    } else if (WindowFunctions.exists(name)) {
      throw new AnalysisFailure(
          name + " needs a window. Add over(Window.orderBy(...)), or OVER (ORDER BY ...).");
    } else if (name.equals("input_file_name") && call.arguments().isEmpty()) {
      return new Term(input.column(scope.fileName()), name + "()");
    } else if (isTimeWindow(call)) {
      return calls().timeWindow(call);
    } else if (Generators.isGenerator(name)) {
      throw new AnalysisFailure(
          name
              + " makes rows, so it cannot be inside another expression or a condition. Select it as a column first.");
    }
    List<Term> arguments = arguments(call.arguments());
    List<Expression> values = Term.expressions(arguments);
    Expression value =
        switch (name) {
          case "struct" ->
              Functions.struct(fieldNames(call, arguments, index -> "col" + (index + 1)), values);
          case "arrays_zip" -> Functions.zip(fieldNames(call, arguments, String::valueOf), values);
          case GROUPING, GROUPING_ID -> grouping(name, values);
          default -> Functions.call(name, values, zone);
        };
    return new Term(value, Functions.columnName(name, Term.texts(arguments)));
  }

  private List<String> fieldNames(
      Node.Invocation call, List<Term> terms, IntFunction<String> unnamed) {
    List<Node> nodes = expand(call.arguments());
    return IntStream.range(0, nodes.size())
        .mapToObj(
            index ->
                nodes.get(index) instanceof Node.Extract extract
                        && extract.key() instanceof Node.Constant key
                        && key.value().type().kind() == Kind.STRING
                    ? Functions.literalName(key.value())
                    : isNamed(nodes.get(index)) ? terms.get(index).name() : unnamed.apply(index))
        .toList();
  }

  private Expression grouping(String name, List<Expression> arguments) {
    List<Expression> keys = setKeys;
    if (keys == null) {
      throw new AnalysisFailure(name + " only has a meaning in a rollup, a cube or grouping sets.");
    }
    Expression bits = deferred.add(new Deferred.GroupingBits(), Type.LONG, false);
    if (name.equals(GROUPING_ID) && (arguments.isEmpty() || arguments.equals(keys))) {
      return bits;
    } else if (name.equals(GROUPING_ID)
        || arguments.size() != 1
        || !keys.contains(arguments.get(0))) {
      throw new AnalysisFailure(
          "grouping takes one of the keys, and grouping_id takes none or all in their order.");
    }
    Literal bit = Literal.of(1L << (keys.size() - 1 - keys.indexOf(arguments.get(0))));
    return Casts.cast(
        Comparison.EQUAL.apply(Functions.call("&", List.of(bits, bit), zone), bit),
        Type.BYTE,
        zone);
  }
}
