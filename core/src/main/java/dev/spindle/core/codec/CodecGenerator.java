package dev.spindle.core.codec;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.spindle.core.codec.ValueCodec.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Generates the codec of a {@link PlainClass}: straight-line code that reaches each field through a
 * constant method handle, which the JIT compiler turns into a plain load or store. The code names
 * no application class, so it works whatever loader and access the class has.
 */
final class CodecGenerator {
  private static final String BASE = Type.getInternalName(ValueCodec.class);
  private static final Handle CLASS_DATA_AT =
      new Handle(
          H_INVOKESTATIC,
          Type.getInternalName(MethodHandles.class),
          "classDataAt",
          methodType(Object.class, MethodHandles.Lookup.class, String.class, Class.class, int.class)
              .toMethodDescriptorString(),
          false);

  // Local variables of write(value, encoder, out) and of read(decoder, in).
  private static final int VALUE = 1;
  private static final int ENCODER = 2;
  private static final int OUT = 3;
  private static final int DECODER = 1;
  private static final int IN = 2;
  private static final int RESULT = 3;

  private final MethodHandles.Lookup lookup = MethodHandles.lookup();
  private final ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final List<MethodHandle> constants = new ArrayList<>();
  private final PlainClass plain;

  private CodecGenerator(PlainClass plain) {
    this.plain = plain;
  }

  static ValueCodec generate(PlainClass plain) {
    try {
      return new CodecGenerator(plain).define();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot generate a codec for " + plain.type().getName(), e);
    }
  }

  private ValueCodec define() throws ReflectiveOperationException {
    file.visit(V17, ACC_FINAL | ACC_SUPER, BASE + "$Generated", null, BASE, null);
    addConstructor();
    addWrite();
    addRead();
    Kind composite = plain.type().isRecord() ? Kind.ASSEMBLED : Kind.FILLED;
    return (ValueCodec)
        lookup
            .defineHiddenClassWithClassData(file.toByteArray(), List.copyOf(constants), true)
            .lookupClass()
            .getDeclaredConstructor(Kind.class)
            .newInstance(plain.isFlat() ? Kind.LEAF : composite);
  }

  private void addConstructor() {
    MethodType type = methodType(void.class, Kind.class);
    MethodVisitor code = begin("<init>", type);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    call(code, INVOKESPECIAL, ValueCodec.class, "<init>", type);
    end(code, RETURN);
  }

  private void addWrite() throws IllegalAccessException {
    MethodVisitor code =
        begin("write", methodType(void.class, Object.class, Encoder.class, ByteOutput.class));
    for (Field field : plain.fields()) {
      Class<?> carrier = carrier(field);
      if (!carrier.isPrimitive()) {
        code.visitVarInsn(ALOAD, ENCODER);
      }
      MethodType getter = methodType(carrier, Object.class);
      pushHandle(code, lookup.unreflectGetter(field), getter);
      code.visitVarInsn(ALOAD, VALUE);
      invokeHandle(code, getter);
      code.visitVarInsn(ALOAD, OUT);
      MethodType writer = methodType(void.class, carrier, ByteOutput.class);
      if (carrier.isPrimitive()) {
        call(code, INVOKESTATIC, ValueCodec.class, "write".concat(suffix(carrier)), writer);
      } else {
        call(code, INVOKEVIRTUAL, Encoder.class, "writePart", writer);
      }
    }
    end(code, RETURN);
  }

  private void addRead() throws ReflectiveOperationException {
    MethodVisitor code = begin("read", methodType(Object.class, Decoder.class, ByteInput.class));
    if (plain.type().isRecord()) {
      constructRecord(code);
    } else {
      createAndFill(code);
    }
    end(code, ARETURN);
  }

  private void constructRecord(MethodVisitor code) throws ReflectiveOperationException {
    MethodType constructor = methodType(Object.class);
    for (Field field : plain.fields()) {
      constructor = constructor.appendParameterTypes(carrier(field));
    }
    pushHandle(code, plain.creator(lookup), constructor);
    for (Field field : plain.fields()) {
      readField(code, carrier(field));
    }
    invokeHandle(code, constructor);
  }

  private void createAndFill(MethodVisitor code) throws ReflectiveOperationException {
    code.visitVarInsn(ALOAD, DECODER);
    pushHandle(code, plain.creator(lookup), methodType(Object.class));
    invokeHandle(code, methodType(Object.class));
    call(code, INVOKEVIRTUAL, Decoder.class, "created", methodType(Object.class, Object.class));
    code.visitVarInsn(ASTORE, RESULT);
    for (Field field : plain.fields()) {
      MethodType setter = methodType(void.class, Object.class, carrier(field));
      pushHandle(code, lookup.unreflectSetter(field), setter);
      code.visitVarInsn(ALOAD, RESULT);
      readField(code, carrier(field));
      invokeHandle(code, setter);
    }
    code.visitVarInsn(ALOAD, RESULT);
  }

  private static void readField(MethodVisitor code, Class<?> carrier) {
    MethodType reader = methodType(carrier, ByteInput.class);
    if (carrier.isPrimitive()) {
      code.visitVarInsn(ALOAD, IN);
      call(code, INVOKESTATIC, ValueCodec.class, "read".concat(suffix(carrier)), reader);
    } else {
      code.visitVarInsn(ALOAD, DECODER);
      code.visitVarInsn(ALOAD, IN);
      call(code, INVOKEVIRTUAL, Decoder.class, "readPart", reader);
    }
  }

  /** The type in which a field's value passes between its handle and the bytes. */
  private static Class<?> carrier(Field field) {
    Class<?> type = field.getType();
    if (!type.isPrimitive()) {
      return Object.class;
    }
    return type == double.class || type == float.class || type == long.class ? type : int.class;
  }

  /** Completes the names of {@link ValueCodec}'s static read and write methods. */
  private static String suffix(Class<?> carrier) {
    return switch (carrier.getName()) {
      case "double" -> "Double";
      case "float" -> "Float";
      case "long" -> "Number";
      default -> "Int";
    };
  }

  private void pushHandle(MethodVisitor code, MethodHandle handle, MethodType erased) {
    code.visitLdcInsn(
        new ConstantDynamic(
            "_", Type.getDescriptor(MethodHandle.class), CLASS_DATA_AT, constants.size()));
    constants.add(MethodHandles.explicitCastArguments(handle, erased));
  }

  private static void invokeHandle(MethodVisitor code, MethodType type) {
    call(code, INVOKEVIRTUAL, MethodHandle.class, "invokeExact", type);
  }

  private static void call(
      MethodVisitor code, int opcode, Class<?> owner, String name, MethodType type) {
    code.visitMethodInsn(
        opcode, Type.getInternalName(owner), name, type.toMethodDescriptorString(), false);
  }

  private MethodVisitor begin(String name, MethodType type) {
    MethodVisitor code = file.visitMethod(0, name, type.toMethodDescriptorString(), null, null);
    code.visitCode();
    return code;
  }

  private static void end(MethodVisitor code, int returnOpcode) {
    code.visitInsn(returnOpcode);
    code.visitMaxs(0, 0);
    code.visitEnd();
  }
}
