package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.Type;

class BinaryCompatibilityTest {
  /**
   * The list holds signatures that javap printed for Spark 4.3.0: a line for each type, and under
   * it a line for each member.
   */
  @Test
  void everyListedTypeAndMemberIsHereWithSparksDescriptor() throws Exception {
    List<String> missing = new ArrayList<>();
    int checked = 0;
    try (BufferedReader list =
        new BufferedReader(
            new InputStreamReader(
                getClass().getResourceAsStream("/spark-descriptors.txt"),
                StandardCharsets.UTF_8))) {
      Class<?> type = null;
      Set<String> members = Set.of();
      for (String line : list.lines().toList()) {
        if (!line.startsWith(" ")) {
          String[] words = line.split(" ", -1);
          type = Class.forName(words[1]);
          members = membersOf(type);
          assertThat(type.isInterface() ? "interface" : "class").as(line).isEqualTo(words[0]);
          for (int i = 2; i < words.length; i++) {
            assertThat(Class.forName(words[i])).as(line).isAssignableFrom(type);
          }
        } else if (members.contains(line.strip())) {
          checked++;
        } else {
          missing.add(type.getName() + line);
        }
      }
    }
    assertThat(missing).isEmpty();
    assertThat(checked).isGreaterThan(700);
  }

  @Test
  void functionsCompiledAgainstSparksInterfacesAreCalledWithoutWrappers(@TempDir Path folder)
      throws Exception {
    String inSpark =
        "package org.apache.spark.api.java.function; import java.io.Serializable; import java.util.Iterator; import scala.Tuple2;";
    Path jar =
        Sources.compile(
            folder,
            name -> name.startsWith("app/"),
            inSpark
                + "public interface PairFunction<T, K, V> extends Serializable { Tuple2<K, V> call(T t) throws Exception; }",
            inSpark
                + "public interface FlatMapFunction<T, R> extends Serializable { Iterator<R> call(T t) throws Exception; }",
            inSpark
                + "public interface PairFlatMapFunction<T, K, V> extends Serializable { Iterator<Tuple2<K, V>> call(T t) throws Exception; }",
            inSpark
                + "public interface DoubleFlatMapFunction<T> extends Serializable { Iterator<Double> call(T t) throws Exception; }",
            """
            package app;
            import java.util.*;
            import org.apache.spark.api.java.*;
            import org.apache.spark.api.java.function.*;
            import scala.Tuple2;
            public class App {
              public static Object run(JavaSparkContext sc) {
                return sc.parallelize(List.of("a b"))
                    .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
                    .flatMap(new FlatMapFunction<String, String>() {
                      public Iterator<String> call(String word) { return List.of(word, word).iterator(); }
                    })
                    .mapToPair(word -> new Tuple2<>(word, 1))
                    .mapToPair(new PairFunction<Tuple2<String, Integer>, String, Integer>() {
                      public Tuple2<String, Integer> call(Tuple2<String, Integer> pair) { return pair; }
                    })
                    .flatMapToPair(pair -> List.of(pair, pair).iterator())
                    .flatMapToDouble(pair -> List.of(0.5).iterator())
                    .sum();
              }
            }
            """);
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, before)) {
      Thread.currentThread().setContextClassLoader(loader);
      try (JavaSparkContext sc = Fixtures.open("local")) {
        assertThat(
                loader
                    .loadClass("app.App")
                    .getMethod("run", JavaSparkContext.class)
                    .invoke(null, sc))
            .isEqualTo(4.0);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static Set<String> membersOf(Class<?> type) {
    Set<String> members = new HashSet<>();
    for (Method method : type.getMethods()) {
      members.add(
          prefix(method.getModifiers())
              + method.getName()
              + " "
              + Type.getMethodDescriptor(method));
    }
    for (Constructor<?> constructor : type.getConstructors()) {
      members.add("<init> " + Type.getConstructorDescriptor(constructor));
    }
    for (Field field : type.getFields()) {
      members.add(
          prefix(field.getModifiers())
              + field.getName()
              + " "
              + Type.getDescriptor(field.getType()));
    }
    return members;
  }

  private static String prefix(int modifiers) {
    return Modifier.isStatic(modifiers) ? "static " : "";
  }
}
