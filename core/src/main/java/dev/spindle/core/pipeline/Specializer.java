package dev.spindle.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Unchecked;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Gives each use of a hot class its own copy of that class. The JIT compiler keeps one type profile
 * for each call site, so a loop that all stages share sees many functions and inlines none; a copy
 * sees one.
 *
 * <p>A template is a top-level class with one constructor, no lambdas, no nested classes, no static
 * state, and no mention of its own type in a signature.
 */
public final class Specializer {
  /**
   * Past this many copies the template itself serves, which bounds the metaspace that they take.
   */
  private static final int MAX_COPIES = 2_000;

  private static final AtomicInteger COPY_COUNT = new AtomicInteger();

  /** Hung on the function's class, so that copies go when the user's class loader does. */
  private static final ClassValue<Map<Use, Constructor<?>>> COPIES =
      new ClassValue<>() {
        @Override
        protected Map<Use, Constructor<?>> computeValue(Class<?> function) {
          return new ConcurrentHashMap<>();
        }
      };

  private record Use(Class<?> template, Class<?> input) {}

  private Specializer() {}

  /**
   * Constructs the copy of {@code template} that belongs to the classes of {@code input} and {@code
   * function}.
   */
  public static <T> T create(
      Class<T> type, Class<?> template, Object input, Object function, Object... arguments) {
    Constructor<?> constructor =
        COPIES
            .get(function.getClass())
            .computeIfAbsent(new Use(template, input.getClass()), use -> copy(use.template()));
    try {
      return type.cast(constructor.newInstance(arguments));
    } catch (InvocationTargetException e) {
      throw Unchecked.rethrow(requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot construct a copy of " + template.getName(), e);
    }
  }

  private static Constructor<?> copy(Class<?> template) {
    Class<?> copy = COPY_COUNT.incrementAndGet() > MAX_COPIES ? template : define(template);
    Constructor<?> constructor = copy.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return constructor;
  }

  private static Class<?> define(Class<?> template) {
    try (InputStream code = template.getResourceAsStream(template.getSimpleName() + ".class")) {
      return MethodHandles.privateLookupIn(template, MethodHandles.lookup())
          .defineHiddenClass(requireNonNull(code).readAllBytes(), true)
          .lookupClass();
    } catch (IOException | IllegalAccessException e) {
      throw new LinkageError("Cannot copy " + template.getName(), e);
    }
  }
}
