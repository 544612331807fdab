package dev.spindle.core.codec;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The way from a value to one of the objects that it holds, for error messages.
 *
 * @param step how {@code parent}'s target refers to this one
 */
record FieldPath(
    @Nullable FieldPath parent, String step, Object target, boolean endsAtEnclosingInstance) {
  private static final int MAX_LINES = 12;

  /** Returns a shortest path to an object that {@code offends}, or null if there is none. */
  static @Nullable FieldPath find(
      @Nullable Object root, UnaryOperator<Object> replace, Predicate<Object> offends) {
    Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<FieldPath> queue = new ArrayDeque<>();
    if (root != null) {
      queue.add(new FieldPath(null, "", root, false));
    }
    while (!queue.isEmpty()) {
      FieldPath next = queue.remove();
      Object written = visited.add(next.target) ? replace.apply(next.target) : null;
      if (written != null) {
        FieldPath path =
            new FieldPath(next.parent, next.step, written, next.endsAtEnclosingInstance);
        if (offends.test(written)) {
          return path;
        }
        path.addChildren(queue);
      }
    }
    return null;
  }

  String targetName() {
    Class<?> type = target.getClass();
    if (target instanceof SerializedLambda lambda) {
      return "a lambda in " + lambda.getCapturingClass().replace('/', '.');
    }
    return type.isHidden()
        ? "a lambda in " + type.getName().replaceFirst("\\$\\$Lambda.*", "")
        : type.getTypeName();
  }

  /** One line for each step, each after a line break. Empty if the root itself is the target. */
  String describe() {
    if (parent == null) {
      return "";
    }
    List<String> lines = new ArrayList<>();
    for (FieldPath path = this; path != null; path = path.parent) {
      lines.add(
          path.parent == null
              ? "It is reached from " + path.targetName()
              : "  -> " + path.step + ": " + path.targetName());
    }
    Collections.reverse(lines);
    if (lines.size() > MAX_LINES) {
      lines.subList(MAX_LINES / 2, lines.size() - MAX_LINES / 2).clear();
      lines.add(MAX_LINES / 2, "  ...");
    }
    return "\n" + String.join("\n", lines);
  }

  private void addChildren(Deque<FieldPath> queue) {
    Class<?> type = target.getClass();
    if (target instanceof Object[] array) {
      for (int i = 0; i < array.length; i++) {
        add(queue, "element " + i, array[i], false);
      }
    } else if (target instanceof SerializedLambda lambda) {
      addCaptured(queue, lambda);
    } else if (target instanceof Optional<?> optional) {
      add(queue, "its value", optional.orElse(null), false);
    } else if (target instanceof Enum<?>
        || target instanceof String
        || target instanceof Class<?>) {
      return;
    } else if (type.isHidden() && target instanceof Serializable) {
      addCaptured(queue, serialFormOfLambda());
    } else if (target instanceof Serializable
        && (Classes.isFromJdk(type) || SerialForm.isCustom(type))) {
      addWritten(queue);
    } else {
      for (Field field : readableFields()) {
        addField(queue, field, SerialForm.valueOf(field, target));
      }
    }
  }

  private SerializedLambda serialFormOfLambda() {
    try {
      Method writeReplace = target.getClass().getDeclaredMethod("writeReplace");
      writeReplace.setAccessible(true);
      return (SerializedLambda) writeReplace.invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new SpindleException("Cannot serialize " + targetName() + ": " + e, e);
    }
  }

  private void addCaptured(Deque<FieldPath> queue, SerializedLambda lambda) {
    boolean hasReceiver =
        lambda.getImplMethodKind() != MethodHandleInfo.REF_invokeStatic
            && lambda.getImplMethodKind() != MethodHandleInfo.REF_newInvokeSpecial;
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      Object captured = lambda.getCapturedArg(i);
      if (i > 0 || !hasReceiver) {
        add(queue, "a local variable that the lambda uses", captured, false);
      } else if (lambda.getImplMethodName().startsWith("lambda$")) {
        add(
            queue,
            "'this', because the lambda uses a field or method of the enclosing object",
            captured,
            true);
      } else {
        add(queue, "the object before ::" + lambda.getImplMethodName(), captured, false);
      }
    }
  }

  private void addWritten(Deque<FieldPath> queue) {
    List<Object> parts;
    try {
      parts = SerialProbe.create().partsOf(target);
    } catch (IOException | RuntimeException e) {
      return; // Its writeObject method needs real parts, so the search goes on without them.
    }
    IdentityHashMap<Object, Field> holders = new IdentityHashMap<>();
    for (Field field : readableFields()) {
      holders.put(SerialForm.valueOf(field, target), field);
    }
    String step =
        target instanceof Map<?, ?>
            ? "a key or value"
            : target instanceof Collection<?> ? "an element" : "a value that it writes";
    for (Object part : parts) {
      Field holder = holders.get(part);
      if (holder == null) {
        add(queue, step, part, false);
      } else {
        addField(queue, holder, part);
      }
    }
  }

  private List<Field> readableFields() {
    return SerialForm.fields(target.getClass(), target instanceof Serializable).stream()
        .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible())
        .toList();
  }

  private void addField(Deque<FieldPath> queue, Field field, @Nullable Object value) {
    String name = field.getName();
    if (name.startsWith("this$")) {
      add(
          queue,
          name + ", the enclosing object that an inner or anonymous class keeps",
          value,
          true);
    } else if (name.startsWith("val$")) {
      add(queue, "the local variable " + name.substring("val$".length()), value, false);
    } else {
      add(queue, "field " + name, value, false);
    }
  }

  private void add(
      Deque<FieldPath> queue, String childStep, @Nullable Object child, boolean enclosing) {
    if (child != null) {
      queue.add(new FieldPath(this, childStep, child, enclosing));
    }
  }
}
