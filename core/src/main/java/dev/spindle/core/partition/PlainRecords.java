package dev.spindle.core.partition;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Records whose {@code equals} and {@code hashCode} the compiler wrote, and which therefore compare
 * exactly their fields.
 */
final class PlainRecords {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (RecordComponent component : type.getRecordComponents()) {
            try {
              Field field = type.getDeclaredField(component.getName());
              field.setAccessible(true);
              fields.add(field);
            } catch (NoSuchFieldException e) {
              throw new LinkageError(type + " has no field for " + component, e);
            }
          }
          return fields;
        }
      };

  private PlainRecords() {}

  /** Reflection cannot tell the compiler's methods from a user's, so this reads the class file. */
  static boolean isPlain(Class<?> type) {
    if (!type.isRecord() || type.getModule().isNamed()) {
      return false;
    }
    try (InputStream code =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return code != null && generatedMethods(code).containsAll(List.of("equals", "hashCode"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<@Nullable Object> components(Object record) {
    List<Field> fields = FIELDS.get(record.getClass());
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (Field field : fields) {
      try {
        values.add(field.get(record));
      } catch (IllegalAccessException e) {
        throw new LinkageError("Cannot read " + field, e);
      }
    }
    return values;
  }

  private static Set<String> generatedMethods(InputStream code) throws IOException {
    Set<String> generated = new HashSet<>();
    MethodVisitor bootstraps =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitInvokeDynamicInsn(
              String name, String descriptor, Handle bootstrap, Object... arguments) {
            if (bootstrap.getOwner().equals("java/lang/runtime/ObjectMethods")) {
              generated.add(name);
            }
          }
        };
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return bootstraps;
          }
        };
    new ClassReader(code).accept(methods, ClassReader.SKIP_DEBUG);
    return generated;
  }
}
