package dev.spindle.executor.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Strings;
import dev.spindle.core.common.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import javax.xml.parsers.SAXParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class ApplicationClassLoaderTest {
  private static final String FILE_SYSTEMS = "META-INF/services/org.apache.hadoop.fs.FileSystem";
  private static final ClassLoader ENGINE = ApplicationClassLoaderTest.class.getClassLoader();

  @TempDir static Path folder;
  private static ApplicationClassLoader loader;

  @BeforeAll
  static void buildFatJar() throws IOException {
    Map<String, String> files = new HashMap<>();
    files.put(
        "com/google/common/base/Strings.java",
        "package com.google.common.base; public class Strings { public static String onlyInTheirs() { return \"theirs\"; } }");
    files.put(
        "app/Job.java",
        """
        package app;
        public class Job implements java.util.function.Supplier<String> {
          public String get() { return com.google.common.base.Strings.onlyInTheirs(); }
        }
        """);
    files.put(
        "dev/spindle/core/common/Sizes.java",
        "package dev.spindle.core.common; public class Sizes {}");
    files.put(
        "dev/spindle/examples/Example.java",
        "package dev.spindle.examples; public class Example {}");
    files.put(
        "org/apache/hadoop/fs/Extra.java", "package org.apache.hadoop.fs; public class Extra {}");
    files.put("org/apache/hadoop/fs/Path.class", "stale");
    files.put("scala/Tuple2.class", "stale");
    files.put("javax/xml/parsers/SAXParser.class", "stale");
    files.put(
        "io/grpc/NameResolverProvider.java",
        "package io.grpc; public class NameResolverProvider {}");
    files.put("META-INF/services/java.util.function.Supplier", "app.Job");
    files.put(FILE_SYSTEMS, "theirs");
    files.put("core-default.xml", "stale");
    files.put("google/protobuf/any.proto", "theirs");
    loader = new ApplicationClassLoader(List.of(UserJar.build(folder, files)), ENGINE);
  }

  @AfterAll
  static void close() throws IOException {
    loader.close();
  }

  @Test
  void userCodeSeesItsOwnGuavaAndTheEngineKeepsIts() throws Exception {
    Supplier<?> job = (Supplier<?>) loader.loadClass("app.Job").getConstructor().newInstance();

    assertThat(job.get()).isEqualTo("theirs");
    assertThat(loader.loadClass(Strings.class.getName())).isNotSameAs(Strings.class);
  }

  @Test
  void sharedClassesComeFromTheEngineWhateverTheJarHolds() throws Exception {
    for (Class<?> shared :
        List.of(Sizes.class, Tuple2.class, SAXParser.class, org.apache.hadoop.fs.Path.class)) {
      assertThat(loader.loadClass(shared.getName())).isSameAs(shared);
      String file = shared.getName().replace('.', '/') + ".class";
      assertThat(String.valueOf(loader.getResource(file)))
          .isEqualTo(String.valueOf(ENGINE.getResource(file)));
    }
  }

  @Test
  void eachSideFillsTheOthersGaps() throws Exception {
    assertThat(loader.loadClass("dev.spindle.examples.Example").getClassLoader()).isSameAs(loader);
    assertThat(loader.loadClass("org.apache.hadoop.fs.Extra").getClassLoader()).isSameAs(loader);
    assertThat(loader.loadClass("com.google.protobuf.Any").getClassLoader()).isSameAs(ENGINE);
    assertThatThrownBy(() -> loader.loadClass("app.Missing"))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void resourcesFollowTheSameRules() throws Exception {
    assertThat(loader.getResourceAsStream("google/protobuf/any.proto")).hasContent("theirs");
    assertThat(texts("google/protobuf/any.proto")).hasSize(2).startsWith("theirs");
    assertThat(texts("core-default.xml")).hasSize(2).endsWith("stale");
    assertThat(texts(FILE_SYSTEMS)).hasSizeGreaterThan(1).endsWith("theirs");
  }

  @Test
  void theUsersCopyOfAServiceIsNotOfferedTheEnginesProviders() throws Exception {
    assertThat(ServiceLoader.load(io.grpc.NameResolverProvider.class, ENGINE).stream())
        .isNotEmpty();
    assertThat(
            ServiceLoader.load(loader.loadClass("io.grpc.NameResolverProvider"), loader).stream())
        .isEmpty();
    assertThat(ServiceLoader.load(Supplier.class, loader).findFirst().orElseThrow().get())
        .isEqualTo("theirs");
  }

  private static List<String> texts(String resource) throws IOException {
    List<String> texts = new ArrayList<>();
    for (URL url : Collections.list(loader.getResources(resource))) {
      try (InputStream input = url.openStream()) {
        texts.add(new String(input.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return texts;
  }
}
