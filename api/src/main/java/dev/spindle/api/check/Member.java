package dev.spindle.api.check;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** A field, method or constructor, as a class file refers to it. */
record Member(String owner, String name, String descriptor) {
  boolean isConstructor() {
    return name.equals("<init>");
  }

  /** As Java's source would name it. */
  String describe() {
    String type = owner.replace('/', '.');
    if (!descriptor.startsWith("(")) {
      return "field " + type + "." + name;
    }
    String parameters =
        Arrays.stream(Type.getArgumentTypes(descriptor))
            .map(Type::getClassName)
            .collect(Collectors.joining(", ", "(", ")"));
    return isConstructor()
        ? "constructor " + type + parameters
        : "method " + type + "." + name + parameters;
  }
}
