package dev.spindle.sql.analysis;

import dev.spindle.sql.aggregate.AggregateFunctions;
import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.function.Generator;
import dev.spindle.sql.function.Generators;
import dev.spindle.sql.function.time.TimeWindows;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.syntax.NodeText;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.window.WindowCall;
import dev.spindle.sql.window.WindowFunctions;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the calls that need more than one row, or make more: aggregates, windows and generators.
 */
final class DeferredCalls {
  private static final String COUNT = "count";

  private final Resolver resolver;
  private final Deferred deferred;
  private final ZoneId zone;

  DeferredCalls(Resolver resolver, ZoneId zone) {
    this.resolver = resolver;
    this.deferred = resolver.deferred();
    this.zone = zone;
  }

  private List<Term> aggregateArguments(Node.Invocation call) {
    boolean countsRows =
        call.name().equalsIgnoreCase(COUNT)
            && !call.distinct()
            && call.arguments().size() == 1
            && (call.arguments().get(0) instanceof Node.Several
                || call.arguments().get(0).equals(new Node.Star(List.of())));
    return resolver.arguments(countsRows ? List.of(Node.literal(1)) : call.arguments());
  }

  /** Counting a constant is counting rows, which reads no column. */
  private static List<Expression> operands(Node.Invocation call, List<Expression> values) {
    return call.name().equalsIgnoreCase(COUNT)
            && !call.distinct()
            && values.stream()
                .allMatch(value -> value instanceof Literal constant && constant.value() != null)
        ? List.of()
        : values;
  }

  Term aggregate(Node.Invocation call) {
    List<Term> arguments = aggregateArguments(call);
    return aggregate(
        CallNames.aggregate(call, arguments),
        arguments,
        call.filter(),
        (values, filter) ->
            AggregateFunctions.bind(
                call.name(), operands(call, values), call.distinct(), filter, zone));
  }

  Term aggregate(Node.CustomAggregate call) {
    List<Term> arguments = resolver.arguments(call.arguments());
    return aggregate(
        CallNames.plain(call.name(), arguments),
        arguments,
        call.filter(),
        (values, filter) ->
            call.binder().bind(values, arguments.stream().map(Term::name).toList(), filter, zone));
  }

  private Term aggregate(
      String text,
      List<Term> arguments,
      @Nullable Node condition,
      BiFunction<List<Expression>, @Nullable Expression, Aggregation> binder) {
    Term filter = condition == null ? null : resolver.resolve(condition);
    Aggregation bound =
        binder.apply(
            arguments.stream().map(argument -> resolver.plain(argument, "an aggregate")).toList(),
            filter == null
                ? null
                : Checks.condition(
                    resolver.plain(filter, "an aggregate's filter"), "An aggregate's filter"));
    return new Term(
        deferred.add(new Deferred.Aggregate(bound), bound.type(), bound.nullable()),
        text + (filter == null ? "" : " FILTER (WHERE " + filter.text() + ")"));
  }

  Term over(Node.Over over) {
    if (!(over.function() instanceof Node.Invocation call)
        || !(AggregateFunctions.exists(call.name()) || WindowFunctions.exists(call.name()))) {
      throw new AnalysisFailure(
          "Only a built-in aggregate or window function can be over a window, unlike "
              + NodeText.of(over.function())
              + ". Call over() on the function itself, before any alias or arithmetic.");
    } else if (call.distinct() || call.filter() != null) {
      throw new AnalysisFailure(
          "A function over a window can have neither DISTINCT nor FILTER. To count distinct values, use size(collect_set(...)).");
    }
    List<Term> arguments = aggregateArguments(call);
    List<Term> partitions = resolver.arguments(over.partitionBy());
    List<Expression> partitionBy =
        partitions.stream()
            .map(key -> Checks.comparable(key.expression(), "partition by"))
            .toList();
    List<SortKey> orderBy = over.orderBy().stream().map(resolver::sortKey).toList();
    List<String> orders =
        over.orderBy().stream()
            .map(Node.Order::of)
            .map(order -> resolver.resolve(order.child()).text() + NodeText.direction(order))
            .toList();
    WindowCall bound =
        WindowFunctions.bind(
            call.name(), operands(call, Term.expressions(arguments)), orderBy, over.frame(), zone);
    return new Term(
        deferred.add(
            new Deferred.Windowed(partitionBy, orderBy, bound), bound.type(), bound.nullable()),
        CallNames.window(call, arguments, Term.texts(partitions), orders, over.frame()));
  }

  /** Unlike other generators it can be part of an expression, and equal ones are one. */
  Term timeWindow(Node.Invocation call) {
    Expression spans =
        TimeWindows.holding(Term.expressions(resolver.arguments(call.arguments())), zone);
    Field field = new Field(TimeWindows.NAME, spans.type().part(0), false);
    Generator windows = new Generator(List.of(field), false, spans);
    return new Term(
        deferred.add(new Deferred.Generated(windows, -1, 0), field.type(), false), field.name());
  }

  List<Term> generate(Node.Invocation call, List<String> names) {
    Generator generator =
        Generators.bind(call.name(), Term.expressions(resolver.arguments(call.arguments())));
    List<Field> fields = generator.fields();
    if (!names.isEmpty() && names.size() != fields.size()) {
      throw new AnalysisFailure(
          "%s gives the columns %s here, so it needs %d names, not %s."
              .formatted(call.name(), Field.names(fields), fields.size(), names));
    }
    int number = deferred.count();
    List<Term> terms = new ArrayList<>();
    for (int index = 0; index < fields.size(); index++) {
      Field field = fields.get(index);
      terms.add(
          new Term(
              deferred.add(
                  new Deferred.Generated(generator, number, index), field.type(), field.nullable()),
              names.isEmpty() ? field.name() : names.get(index)));
    }
    return terms;
  }
}
