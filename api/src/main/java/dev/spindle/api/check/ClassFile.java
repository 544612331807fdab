package dev.spindle.api.check;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What a class declares and what it refers to. Class names are internal ones, with slashes.
 *
 * @param declared the name and descriptor of each field and method
 */
record ClassFile(
    String name,
    List<String> supertypes,
    Set<String> declared,
    Set<String> usedClasses,
    Set<Member> usedMembers) {
  private static final int CLASS_TAG = 7;
  private static final int FIELD_TAG = 9;
  private static final int METHOD_TAG = 10;
  private static final int INTERFACE_METHOD_TAG = 11;
  private static final int NAME_AND_TYPE_TAG = 12;
  private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;]+);");

  /**
   * The constant pool names all that the code touches, whether by a call, a method reference, a
   * cast or a catch.
   */
  static ClassFile parse(byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    List<String> supertypes = new ArrayList<>(List.of(reader.getInterfaces()));
    if (reader.getSuperName() != null) {
      supertypes.add(reader.getSuperName());
    }
    ClassFile file =
        new ClassFile(
            reader.getClassName(), supertypes, new HashSet<>(), new HashSet<>(), new HashSet<>());
    file.readDeclarations(reader);
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      if (offset > 0) { // A long or a double takes two items, and the second is empty.
        file.readConstant(reader, offset, buffer);
      }
    }
    return file;
  }

  private void readConstant(ClassReader reader, int offset, char[] buffer) {
    switch (reader.readByte(offset - 1)) {
      case CLASS_TAG -> {
        String type = reader.readUTF8(offset, buffer);
        useClassesIn(type.startsWith("[") ? type : "L" + type + ";");
      }
      case NAME_AND_TYPE_TAG -> useClassesIn(reader.readUTF8(offset + 2, buffer));
      case FIELD_TAG, METHOD_TAG, INTERFACE_METHOD_TAG -> {
        int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
        usedMembers.add(
            new Member(
                reader.readClass(offset, buffer),
                reader.readUTF8(nameAndType, buffer),
                reader.readUTF8(nameAndType + 2, buffer)));
      }
      default -> {}
    }
  }

  private void readDeclarations(ClassReader reader) {
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable FieldVisitor visitField(
              int access, String field, String descriptor, String signature, Object value) {
            declare(field, descriptor);
            return null;
          }

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] exceptions) {
            declare(method, descriptor);
            return null;
          }
        },
        ClassReader.SKIP_CODE);
  }

  private void declare(String member, String descriptor) {
    declared.add(member + descriptor);
    useClassesIn(descriptor);
  }

  private void useClassesIn(String descriptor) {
    CLASS_IN_DESCRIPTOR
        .matcher(descriptor)
        .results()
        .forEach(match -> usedClasses.add(match.group(1)));
  }
}
