package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.plan.Plans;
import dev.spindle.sql.plan.Scan;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.table.StoredTable;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * A plan with the names and identities of its columns. Immutable.
 *
 * <p>A filter or a sort may name a column that an earlier step dropped, and any expression may name
 * the key that a join {@code USING} it hid. So a relation remembers how to repeat its steps keeping
 * such columns after its own. Only operations ever see such a <em>wide</em> relation.
 */
public final class Relation {
  /**
   * How a relation was made.
   *
   * @param widened repeats the last step, on inputs that repeat so many steps of their own
   * @param steps how many steps can be repeated
   * @param joinKeys the keys that joins hid
   * @param regrouped repeats an aggregation with more columns after its own
   */
  private record History(
      @Nullable IntFunction<Relation> widened,
      int steps,
      List<Attribute> joinKeys,
      @Nullable Function<List<Node>, Relation> regrouped) {
    static final History NONE = new History(null, 0, List.of(), null);
  }

  private final Environment environment;
  private final long id;
  private final RelNode plan;
  private final List<Attribute> attributes;
  private final boolean wide;
  private final History history;

  private Relation(
      Environment environment,
      long id,
      RelNode plan,
      List<Attribute> attributes,
      boolean wide,
      History history) {
    this.environment = environment;
    this.id = id;
    this.plan = plan;
    this.attributes = attributes;
    this.wide = wide;
    this.history = history;
  }

  public static Relation scan(Environment environment, Table table) {
    Relation rows =
        of(
            environment,
            Plans.scan(table),
            table.fields().stream().map(field -> Attribute.of(field, null)).toList());
    return table instanceof StoredTable stored
        ? rows.widening(steps -> rows.withFileNames(stored), 1, List.of())
        : rows;
  }

  /** The name of a row's file is reached as a column that reading has dropped. */
  private Relation withFileNames(StoredTable table) {
    Table named = table.withFileNames();
    List<Attribute> all = new ArrayList<>(attributes);
    all.add(Attribute.of(named.fields().get(width()), null).dropped());
    return next(Plans.scan(named), all);
  }

  /** The URIs of the files that it reads. */
  public List<String> inputFiles() {
    return filesOf(plan).distinct().toList();
  }

  private static Stream<String> filesOf(RelNode plan) {
    return plan instanceof Scan scan && scan.table() instanceof StoredTable stored
        ? stored.files().stream()
        : plan.getInputs().stream().flatMap(Relation::filesOf);
  }

  public static Relation of(Environment environment, RelNode plan, List<Attribute> attributes) {
    long id = Attribute.newId();
    return new Relation(
        environment,
        id,
        plan,
        attributes.stream().map(column -> column.marked(id, true)).toList(),
        false,
        History.NONE);
  }

  public Environment environment() {
    return environment;
  }

  public RelNode plan() {
    return plan;
  }

  public List<Attribute> attributes() {
    return attributes;
  }

  public List<Field> fields() {
    return attributes.stream().map(Attribute::field).toList();
  }

  public List<String> names() {
    return visible().stream().map(Attribute::name).toList();
  }

  public int width() {
    return attributes.size();
  }

  public ColumnRef column(int index) {
    Field field = attributes.get(index).field();
    return new ColumnRef(index, field.type(), field.nullable());
  }

  public List<Expression> columns() {
    return IntStream.range(0, width()).<Expression>mapToObj(this::column).toList();
  }

  /** The same rows, whose columns answer to this qualifier alone. */
  public Relation as(List<String> qualifier) {
    return of(
        environment, plan, attributes.stream().map(column -> column.qualified(qualifier)).toList());
  }

  /** The same columns, filled by another plan. */
  public Relation withPlan(RelNode other) {
    return next(other, attributes);
  }

  /** Resolves an expression that has no aggregate, window or generator. */
  public Expression resolve(Node node, String clause) {
    return new Resolver(this, false).scalar(environment.parsed(node), clause);
  }

  /** A reference that keeps to this relation's column, whatever others later share its name. */
  public Node pin(Node reference) {
    return new Scope(this, false).pin(reference);
  }

  public Node pin(int index) {
    return new Node.Pinned(attributes.get(index).id(), id, attributes.get(index).name());
  }

  /** Stands for the columns whose whole names match. */
  public Node pinMatching(Pattern pattern) {
    return new Node.Several(
        IntStream.range(0, width())
            .filter(index -> pattern.matcher(attributes.get(index).name()).matches())
            .mapToObj(this::pin)
            .toList());
  }

  long id() {
    return id;
  }

  boolean isWide() {
    return wide;
  }

  List<Attribute> visible() {
    return wide ? attributes.stream().filter(Attribute::isVisible).toList() : attributes;
  }

  List<Attribute> joinKeys() {
    return history.joinKeys();
  }

  int steps() {
    return history.steps();
  }

  @Nullable Function<List<Node>, Relation> regrouped() {
    return history.regrouped();
  }

  /** What an operation makes of this relation. */
  Relation next(RelNode nextPlan, List<Attribute> nextAttributes) {
    Relation next = of(environment, nextPlan, nextAttributes);
    return new Relation(environment, next.id, nextPlan, next.attributes, wide, History.NONE);
  }

  /** Applies an operation through which dropped columns can still be reached. */
  Relation through(UnaryOperator<Relation> operation) {
    return attempt(operation)
        .widening(steps -> operation.apply(wider(steps)), steps() + 1, joinKeys());
  }

  Relation attempt(UnaryOperator<Relation> operation) {
    return attempt(() -> operation.apply(this), steps -> operation.apply(wider(steps)), steps());
  }

  /** Repeats as few steps as will do, since a repeated step is no longer the one that is cached. */
  static Relation attempt(Supplier<Relation> plain, IntFunction<Relation> widened, int most) {
    try {
      return plain.get();
    } catch (UnknownColumn unknown) {
      Relation widest = most == 0 ? null : orNull(widened, most);
      if (widest == null) {
        throw unknown;
      }
      for (int steps = 1; steps < most; steps++) {
        Relation result = orNull(widened, steps);
        if (result != null) {
          return result.narrowed();
        }
      }
      return widest.narrowed();
    }
  }

  Relation widening(IntFunction<Relation> widened, int steps, List<Attribute> joinKeys) {
    return new Relation(
        environment,
        id,
        plan,
        attributes,
        wide,
        new History(widened, steps, joinKeys, history.regrouped()));
  }

  Relation hiding(List<Attribute> keys) {
    List<Attribute> all = Stream.concat(joinKeys().stream(), keys.stream()).toList();
    return new Relation(
        environment,
        id,
        plan,
        attributes,
        wide,
        new History(history.widened(), steps(), all, null));
  }

  /** This very relation, with other fields for its columns. */
  Relation retyped(List<Attribute> changed) {
    return new Relation(environment, id, plan, changed, wide, history);
  }

  Relation regrouping(Function<List<Node>, Relation> regrouped) {
    return new Relation(
        environment,
        id,
        plan,
        attributes,
        wide,
        new History(
            history.widened(),
            steps(),
            joinKeys(),
            more -> regrouped.apply(more).identifiedAs(this)));
  }

  /** The same rows with the columns that the last so many steps dropped. */
  Relation wider(int steps) {
    IntFunction<Relation> widened = history.widened();
    Relation repeated =
        steps == 0 || widened == null ? this : widened.apply(steps - 1).identifiedAs(this);
    return new Relation(
        environment,
        id,
        repeated.plan,
        repeated.attributes,
        true,
        new History(null, 0, joinKeys(), null));
  }

  /** The first columns alone. */
  Relation first(int count) {
    List<Attribute> kept = attributes.subList(0, count);
    return count == width()
        ? this
        : next(
            Plans.project(
                plan, columns().subList(0, count), kept.stream().map(Attribute::name).toList()),
            kept);
  }

  private Relation narrowed() {
    Relation first = first(visible().size());
    return of(environment, first.plan, first.attributes);
  }

  private Relation identifiedAs(Relation original) {
    List<Attribute> all = new ArrayList<>(original.attributes);
    all.addAll(attributes.subList(all.size(), width()));
    return new Relation(environment, original.id, plan, all, wide, history);
  }

  private static @Nullable Relation orNull(IntFunction<Relation> widened, int steps) {
    try {
      return widened.apply(steps);
    } catch (UnknownColumn e) {
      return null;
    }
  }
}
