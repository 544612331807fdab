package dev.spindle.core.partition;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import scala.Product;

/**
 * A key's {@code hashCode}, made the same in every JVM: enums and classes hash by name, also inside
 * tuples, collections, optionals and plain records. Arrays and objects with the identity hash are
 * refused. An instance is for one thread.
 */
public final class KeyHash {
  private final boolean spreads;
  private @Nullable Class<?> userHashed;

  /** Gives the hashes that keys are partitioned by. */
  public KeyHash() {
    this(false);
  }

  private KeyHash(boolean spreads) {
    this.spreads = spreads;
  }

  /**
   * Gives other hashes than {@code hashCode} to lists, records and UUIDs, of which small numbers
   * make many collide.
   */
  public static KeyHash forTables() {
    return new KeyHash(true);
  }

  public static int partition(@Nullable Object key, int partitionCount) {
    int hash =
        key instanceof String || key instanceof Long || key instanceof Integer
            ? key.hashCode()
            : new KeyHash().of(key);
    return Math.floorMod(hash, partitionCount);
  }

  public int of(@Nullable Object key) {
    userHashed = null;
    return hash(key);
  }

  /** A class in the last key whose own {@code hashCode} had to be trusted, if there was one. */
  public @Nullable Class<?> userHashedClass() {
    return userHashed;
  }

  private int hash(@Nullable Object key) {
    if (key == null) {
      return 0;
    }
    KeyKind kind = KeyKind.of(key.getClass());
    return switch (kind) {
      case VALUE -> key.hashCode();
      case UUID ->
          spreads
              ? hashInOrder(
                  0,
                  List.of(
                      ((UUID) key).getMostSignificantBits(),
                      ((UUID) key).getLeastSignificantBits()))
              : key.hashCode();
      case ENUM -> ((Enum<?>) key).name().hashCode();
      case CLASS -> ((Class<?>) key).getName().hashCode();
      case TUPLE -> hashTuple((Product) key);
      case LIST -> hashInOrder(1, (List<?>) key);
      case SET -> hashInAnyOrder((Set<?>) key);
      case MAP -> hashInAnyOrder(((Map<?, ?>) key).entrySet());
      case MAP_ENTRY ->
          hash(((Map.Entry<?, ?>) key).getKey()) ^ hash(((Map.Entry<?, ?>) key).getValue());
      case OPTIONAL -> hash(((Optional<?>) key).orElse(null));
      case PLAIN_RECORD -> hashInOrder(0, PlainRecords.components(key));
      case USER -> {
        userHashed = key.getClass();
        yield key.hashCode();
      }
      case ARRAY ->
          throw new UnusableKeyException(
              "A key is or holds an array (%s). Arrays are equal only to themselves, so equal contents would not meet. Use a List, a String or a class with equals and hashCode."
                  .formatted(key.getClass().getSimpleName()));
      case IDENTITY ->
          throw new UnusableKeyException(
              "A key is or holds a %s, which does not override hashCode, so equal keys would not meet. Give the class equals and hashCode, or make it a record."
                  .formatted(key.getClass().getName()));
    };
  }

  /**
   * Keeps the tuple's own hash, and so the partition that Spark gives it, unless an element's had
   * to change.
   */
  private int hashTuple(Product tuple) {
    boolean changed = false;
    int combined = 0;
    for (int i = 0; i < tuple.productArity(); i++) {
      Object element = tuple.productElement(i);
      if (element instanceof Number || element instanceof Character) {
        // In a tuple 1, 1L and 1.0 are equal.
        combined = 31 * combined + scala.runtime.Statics.anyHash(element);
      } else {
        int hash = hash(element);
        changed |= hash != Objects.hashCode(element);
        combined = 31 * combined + hash;
      }
    }
    return changed ? combined : tuple.hashCode();
  }

  private int hashInOrder(int seed, List<?> elements) {
    int combined = seed;
    for (Object element : elements) {
      combined = (spreads ? 0x9E3779B1 : 31) * combined + hash(element);
    }
    return combined;
  }

  private int hashInAnyOrder(Set<?> elements) {
    int sum = 0;
    for (Object element : elements) {
      sum += hash(element);
    }
    return sum;
  }
}
