package dev.spindle.yarn.program;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Refuses a program written for Spark's Scala API before any of it runs. Scala code that keeps to
 * the Java API passes. Only the main object and what it calls in and below its package are read,
 * since a library may well have Scala entry points that the program never uses.
 */
final class ScalaApi {
  private static final String SPARK = "org/apache/spark/";

  /** The Java API has Scala's tuples in its signatures too, but none of these. */
  private static final Pattern SCALA_ONLY_TYPE =
      Pattern.compile("Lscala/(Function|collection/|reflect/)");

  private final String mainClass;
  private final String ownPackage;
  private final ClassLoader loader;
  private final Set<String> seen = new HashSet<>();
  private final Deque<String> unread = new ArrayDeque<>();

  private ScalaApi(String mainClass, ClassLoader loader) {
    this.mainClass = mainClass;
    this.ownPackage = mainClass.substring(0, mainClass.lastIndexOf('.') + 1).replace('.', '/');
    this.loader = loader;
  }

  static void refuseIfUsedBy(String mainClass, ClassLoader loader) {
    // Scala puts an object's code in this class. A Java program pays only for the look-up.
    String object = mainClass.replace('.', '/') + "$";
    if (loader.getResource(object + ".class") != null) {
      new ScalaApi(mainClass, loader).readFrom(object);
    }
  }

  private void readFrom(String object) {
    MethodVisitor calls =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitMethodInsn(
              int opcode, String owner, String name, String descriptor, boolean isInterface) {
            judge(owner, name, descriptor);
          }
        };
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return calls;
          }
        };
    follow(object);
    while (!unread.isEmpty()) {
      try (InputStream code = loader.getResourceAsStream(unread.remove() + ".class")) {
        if (code != null) {
          new ClassReader(code).accept(methods, ClassReader.SKIP_DEBUG);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void follow(String type) {
    if (seen.add(type)) {
      unread.add(type);
    }
  }

  private void judge(String owner, String name, String descriptor) {
    if (ownPackage.isEmpty() ? owner.indexOf('/') < 0 : owner.startsWith(ownPackage)) {
      follow(owner);
    } else if (owner.startsWith(SPARK)
        && SCALA_ONLY_TYPE.matcher(descriptor).find()
        && !exists(owner.replace('/', '.'), name, descriptor)) {
      throw new SpindleException(
          "%s uses Spark's Scala API (%s.%s), and Spindle has only the Java API. Run it on Spark, or rewrite it with JavaSparkContext or Dataset's Java methods. `spindle check app.jar` lists every such use."
              .formatted(mainClass, owner.replace('/', '.'), name));
    }
  }

  private boolean exists(String owner, String name, String descriptor) {
    try {
      Class<?> type = Class.forName(owner, false, loader);
      return name.equals("<init>")
          ? Arrays.stream(type.getConstructors())
              .map(Type::getConstructorDescriptor)
              .anyMatch(descriptor::equals)
          : Arrays.stream(type.getMethods())
              .filter(method -> method.getName().equals(name))
              .map(Type::getMethodDescriptor)
              .anyMatch(descriptor::equals);
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return false;
    }
  }
}
