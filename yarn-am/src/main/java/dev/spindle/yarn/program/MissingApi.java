package dev.spindle.yarn.program;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Recognizes the linkage errors of a program that uses Spark API which Spindle lacks. */
final class MissingApi {
  /** The JDK's message, or Hadoop's. Not that of a class whose initializer has failed. */
  private static final Pattern MISSING_CLASS =
      Pattern.compile("(?:Class )?(\\S+[./]\\S+)(?: not found)?");

  private MissingApi() {}

  /** Returns the class or member that this failure, or a cause of it, could not find. */
  static Optional<String> behind(Throwable failure, ClassLoader loader) {
    return causes(failure).stream()
        .flatMap(cause -> candidates(cause, loader).stream())
        .filter(name -> name.startsWith("org.apache.spark.") || name.startsWith("scala."))
        .findFirst();
  }

  /** Returns any class that this failure, or a cause of it, could not find. */
  static Optional<String> otherClassBehind(Throwable failure) {
    return causes(failure).stream()
        .filter(
            cause ->
                cause instanceof ClassNotFoundException || cause instanceof NoClassDefFoundError)
        .map(cause -> MISSING_CLASS.matcher(String.valueOf(cause.getMessage())))
        .filter(Matcher::matches)
        .map(name -> name.group(1).replace('/', '.'))
        .findFirst();
  }

  private static List<Throwable> causes(Throwable failure) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return Stream.iterate(failure, cause -> cause != null && seen.add(cause), Throwable::getCause)
        .toList();
  }

  private static List<String> candidates(Throwable error, ClassLoader loader) {
    String message = Objects.requireNonNullElse(error.getMessage(), "").replace("'", "");
    if (error instanceof NoClassDefFoundError) {
      return List.of(message.replace('/', '.'));
    }
    if (error instanceof NoSuchMethodError) { // result owner.name(parameters)
      return List.of(message.substring(message.lastIndexOf(' ', message.indexOf('(')) + 1));
    }
    if (error instanceof NoSuchFieldError && error.getStackTrace().length > 0) {
      String field = message.substring(message.lastIndexOf(' ') + 1);
      return fieldsNamed(field, error.getStackTrace()[0], loader);
    }
    return List.of();
  }

  /** Java 17 names only the field, so its owner is looked up in the code that failed. */
  private static List<String> fieldsNamed(
      String field, StackTraceElement place, ClassLoader loader) {
    List<String> found = new ArrayList<>();
    MethodVisitor collector =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (name.equals(field)) {
              found.add(owner.replace('/', '.') + "." + name);
            }
          }
        };
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return name.equals(place.getMethodName()) ? collector : null;
          }
        };
    String resource = place.getClassName().replace('.', '/') + ".class";
    try (InputStream code = loader.getResourceAsStream(resource)) {
      new ClassReader(code).accept(methods, ClassReader.SKIP_DEBUG);
    } catch (IOException e) {
      return List.of(); // A generated class has no file. The plain error is still shown.
    }
    return found;
  }
}
