package dev.spindle.sql.function.nested;

import static java.util.Objects.requireNonNull;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions that compare the elements of arrays. */
public final class ArraySearches {
  public static final String SIGNATURES =
      """
      array_contains(array, any)
      array_position(array, any)
      array_remove(array, any)
      arrays_overlap(array, array)
      array_distinct(array)
      array_union(array, array)
      array_intersect(array, array)
      array_except(array, array)
      array_min(array)
      array_max(array)
      sort_array(array, boolean=true)
      array_sort(array)
      """;

  private ArraySearches() {}

  public static Expression bind(Invocation call) {
    Type type = call.type(0);
    call.requireOrdered(type);
    return switch (call.name()) {
      case "array_contains" -> {
        Invocation same = withElement(call, 1);
        yield same.returning(
            Type.BOOLEAN,
            same.anyNullable() || containsNull(type),
            Kernels.toObject(Type.BOOLEAN, ArraySearches::contains));
      }
      case "array_position" ->
          withElement(call, 1).mapping(Type.LONG, in -> indexOf(in.parts(0), in.get(1)) + 1);
      case "array_remove" -> {
        Invocation same = withElement(call, 1);
        yield same.mapping(
            same.type(0),
            in -> keep(in.parts(0), element -> Values.compare(element, in.get(1)) != 0));
      }
      case "arrays_overlap" ->
          alike(call)
              .returning(
                  Type.BOOLEAN,
                  call.anyNullable() || containsNull(type) || containsNull(call.type(1)),
                  Kernels.toObject(Type.BOOLEAN, ArraySearches::overlap));
      case "array_distinct" -> call.mapping(type, in -> keep(in.parts(0), setOf()::add));
      case "array_union" -> {
        Invocation same = alike(call);
        yield same.mapping(
            same.type(0), in -> keep(requireNonNull(Maps.flatten(Structs.all(in))), setOf()::add));
      }
      case "array_intersect" -> {
        Invocation same = alike(call);
        yield same.mapping(
            Type.array(same.type(0).part(0), containsNull(type) && containsNull(call.type(1))),
            in -> keep(in.parts(0), setOf(in.parts(1))::remove));
      }
      case "array_except" -> {
        Invocation same = alike(call);
        yield same.mapping(
            Type.array(same.type(0).part(0), containsNull(type)),
            in -> keep(in.parts(0), setOf(in.parts(1))::add));
      }
      case "array_min" -> call.computing(type.part(0), in -> extreme(in.parts(0), -1));
      case "array_max" -> call.computing(type.part(0), in -> extreme(in.parts(0), 1));
      case "sort_array" ->
          call.mapping(
              type,
              in ->
                  sorted(
                      in.parts(0),
                      in.number(1) != 0
                          ? Values::compare
                          : (left, right) -> Values.compare(right, left)));
      case "array_sort" ->
          call.mapping(
              type,
              in ->
                  sorted(
                      in.parts(0),
                      (left, right) ->
                          left == null || right == null
                              ? Values.compare(right, left)
                              : Values.compare(left, right)));
      default -> throw call.unknown();
    };
  }

  static boolean containsNull(Type array) {
    return array.fields().get(0).nullable();
  }

  /** Gives two arrays one type, but does not read the strings of one as something else. */
  private static Invocation alike(Invocation call) {
    Invocation same = call.unified();
    if (!same.type(0).contains(Kind.STRING)
        && (call.type(0).contains(Kind.STRING) || call.type(1).contains(Kind.STRING))) {
      throw call.wrongTypes();
    }
    return same;
  }

  /** Gives the elements of the first argument and another argument one type. */
  static Invocation withElement(Invocation call, int index) {
    Type element = call.type(0).part(0);
    Type common =
        Coercion.commonType(List.of(element, call.type(index))).orElseThrow(call::wrongTypes);
    if (common.kind() != Kind.STRING
        && (element.kind() == Kind.STRING || call.kind(index) == Kind.STRING)) {
      throw call.wrongTypes();
    }
    return call.cast(0, Type.array(common, containsNull(call.type(0)))).cast(index, common);
  }

  static @Nullable Object[] keep(@Nullable Object[] elements, Predicate<@Nullable Object> test) {
    @Nullable Object[] kept = new Object[elements.length];
    int count = 0;
    for (Object element : elements) {
      if (test.test(element)) {
        kept[count++] = element;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  private static int indexOf(@Nullable Object[] elements, @Nullable Object sought) {
    for (int index = 0; index < elements.length; index++) {
      if (Values.compare(elements[index], sought) == 0) {
        return index;
      }
    }
    return -1;
  }

  private static @Nullable Object contains(Cursor in) {
    boolean found = indexOf(in.parts(0), in.get(1)) >= 0;
    return found || indexOf(in.parts(0), null) < 0 ? (Object) found : null;
  }

  private static @Nullable Object overlap(Cursor in) {
    Set<@Nullable Object> others = setOf(in.parts(1));
    boolean unknown = false;
    for (Object element : in.parts(0)) {
      if (element != null && others.contains(element)) {
        return true;
      }
      unknown |= !others.isEmpty() && (element == null || others.contains(null));
    }
    return unknown ? null : Boolean.FALSE;
  }

  private static Set<@Nullable Object> setOf(@Nullable Object... elements) {
    Set<@Nullable Object> set = new TreeSet<@Nullable Object>(Values::compare);
    Collections.addAll(set, elements);
    return set;
  }

  private static @Nullable Object extreme(@Nullable Object[] elements, int direction) {
    Object best = null;
    for (Object element : elements) {
      if (element != null
          && (best == null || Integer.signum(Values.compare(element, best)) == direction)) {
        best = element;
      }
    }
    return best;
  }

  private static @Nullable Object[] sorted(
      @Nullable Object[] elements, Comparator<@Nullable Object> order) {
    @Nullable Object[] sorted = elements.clone();
    Arrays.sort(sorted, order);
    return sorted;
  }
}
