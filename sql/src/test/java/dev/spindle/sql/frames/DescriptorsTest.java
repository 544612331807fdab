package dev.spindle.sql.frames;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DescriptorsTest {
  /**
   * The list holds what javap printed for Spark 4.3.0: a line for each type, and under it one for
   * each member.
   */
  @Test
  void everyListedTypeAndMemberIsHereWithSparksDescriptor() throws Exception {
    List<String> lines;
    try (InputStream in = getClass().getResourceAsStream("/spark-sql-descriptors.txt")) {
      lines = new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
    List<String> missing = new ArrayList<>();
    String owner = "";
    Set<String> members = Set.of();
    for (String line : lines) {
      if (!line.startsWith(" ")) {
        String[] words = line.split(" ", -1);
        owner = words[1];
        Class<?> type = Class.forName(owner);
        members = membersOf(type);
        assertThat(type.isInterface() ? "interface" : "class").as(line).isEqualTo(words[0]);
        for (int index = 2; index < words.length; index++) {
          assertThat(Class.forName(words[index])).as(line).isAssignableFrom(type);
        }
      } else if (!members.contains(line.strip())) {
        missing.add(owner + line);
      }
    }
    assertThat(missing).isEmpty();
    assertThat(lines).hasSizeGreaterThan(1300);
  }

  private static Set<String> membersOf(Class<?> type) {
    Set<String> members = new HashSet<>();
    for (Method method : type.getMethods()) {
      members.add(
          prefix(method.getModifiers())
              + method.getName()
              + " "
              + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                  .descriptorString());
    }
    for (Constructor<?> constructor : type.getConstructors()) {
      members.add(
          "<init> "
              + MethodType.methodType(void.class, constructor.getParameterTypes())
                  .descriptorString());
    }
    for (var field : type.getFields()) {
      members.add(
          prefix(field.getModifiers())
              + field.getName()
              + " "
              + field.getType().descriptorString());
    }
    return members;
  }

  private static String prefix(int modifiers) {
    return Modifier.isStatic(modifiers) ? "static " : "";
  }
}
