package dev.spindle.sql.analysis;

import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a relation.
 *
 * @param id stays the same while the column passes through operations unchanged
 * @param instance tells apart the copies of one id that a self-join makes
 * @param metadata as JSON
 * @param trail the relations that have had this column, the latest first
 * @param depth 0 if the column is visible, and else how many steps ago it was dropped
 */
public record Attribute(
    long id,
    Object instance,
    Field field,
    List<String> qualifier,
    @Nullable String metadata,
    @Nullable Trail trail,
    int depth) {
  private static final AtomicLong IDS = new AtomicLong();

  /** A relation that has had a column or, if not {@code owns}, whose copy of it is another. */
  public static final class Trail {
    private final long relation;
    private final boolean owns;
    private final @Nullable Trail earlier;

    private Trail(long relation, boolean owns, @Nullable Trail earlier) {
      this.relation = relation;
      this.owns = owns;
      this.earlier = earlier;
    }
  }

  private record Copy(Object of, long join) {}

  public static Attribute of(Field field, @Nullable String metadata) {
    long id = newId();
    return new Attribute(id, id, field, List.of(), metadata, null, 0);
  }

  static long newId() {
    return IDS.incrementAndGet();
  }

  public String name() {
    return field.name();
  }

  public Type type() {
    return field.type();
  }

  public boolean isNamed(String name) {
    return name().equalsIgnoreCase(name);
  }

  public boolean isVisible() {
    return depth == 0;
  }

  /** Whether its qualifier ends with these parts. */
  public boolean isQualifiedBy(List<String> parts) {
    int skipped = qualifier.size() - parts.size();
    return skipped >= 0
        && IntStream.range(0, parts.size())
            .allMatch(index -> parts.get(index).equalsIgnoreCase(qualifier.get(skipped + index)));
  }

  public String qualifiedName() {
    return qualifier.isEmpty() ? name() : String.join(".", qualifier) + "." + name();
  }

  boolean isSameColumn(Attribute other) {
    return instance.equals(other.instance);
  }

  /** Whether this is that relation's column, or empty if the two have never met. */
  Optional<Boolean> belongsTo(long relation) {
    for (Trail step = trail; step != null; step = step.earlier) {
      if (step.relation == relation) {
        return Optional.of(step.owns);
      }
    }
    return Optional.empty();
  }

  Attribute marked(long relation, boolean owns) {
    return new Attribute(
        id, instance, field, qualifier, metadata, new Trail(relation, owns, trail), depth);
  }

  Attribute copiedBy(long join) {
    return new Attribute(id, new Copy(instance, join), field, qualifier, metadata, trail, depth);
  }

  Attribute with(Field changed) {
    return new Attribute(id, instance, changed, qualifier, metadata, trail, depth);
  }

  Attribute nullable() {
    return with(new Field(name(), type(), true));
  }

  Attribute qualified(List<String> parts) {
    return new Attribute(id, instance, field, parts, metadata, trail, depth);
  }

  Attribute revealed() {
    return new Attribute(id, instance, field, qualifier, metadata, trail, 0);
  }

  Attribute dropped() {
    return new Attribute(id, instance, field, qualifier, metadata, trail, depth + 1);
  }
}
