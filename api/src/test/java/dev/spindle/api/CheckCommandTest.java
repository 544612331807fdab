package dev.spindle.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.api.check.CheckCommand;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class CheckCommandTest {
  private static final String[] RICHER_SPARK = {
    "package org.apache.spark; public class SparkConf { public SparkConf(int unknown) {} public static int LIMIT; public String toDebugString() { return null; } public void frobnicate(String[] names) {} }",
    "package org.apache.spark; public abstract class Partitioner { public abstract int numPartitions(); public int spread() { return 0; } }",
    "package org.apache.spark.sql; public class Row { public int size() { return 0; } }",
  };

  @TempDir Path folder;
  private final StringWriter output = new StringWriter();

  @Test
  void listsMissingClassesAndMembersByCaller() throws IOException {
    Path jar =
        compile(
            "package app; import org.apache.spark.*; class Main { long big = 1L << 40; java.util.function.Consumer<String[]> run() { SparkConf conf = new SparkConf(SparkConf.LIMIT); conf.toDebugString(); return conf::frobnicate; } }",
            "package app; abstract class Mine extends org.apache.spark.Partitioner { int run() { return spread() + numPartitions() + hashCode(); } }",
            "package app; interface Rows { org.apache.spark.sql.Row[] all(); }");
    assertThat(check(jar)).isEqualTo(1);
    assertThat(output.toString())
        .startsWith(
            """
            app.Main
              constructor org.apache.spark.SparkConf(int)
              field org.apache.spark.SparkConf.LIMIT
              method org.apache.spark.SparkConf.frobnicate(java.lang.String[])
            app.Mine
              method app.Mine.spread()
            app.Rows
              class org.apache.spark.sql.Row

            """);
  }

  @Test
  void passesAJarThatUsesOnlyWhatIsHere() throws IOException {
    Path jar =
        compile(
            "package app; class Main { Object run(org.apache.spark.api.java.JavaPairRDD<String, String> rdd) { return rdd.map(String::valueOf).collect().toArray().clone(); } }");
    assertThat(check(jar)).isZero();
  }

  @Test
  void aBundledSparkNeitherCountsAsPresentNorIsChecked() throws IOException {
    Path jar =
        Sources.compile(
            folder,
            name -> true,
            "package org.apache.spark; public class SparkContext { org.apache.spark.sql.Row row; }",
            RICHER_SPARK[2],
            "package app; class Main { int run(org.apache.spark.sql.Row row) { return row.size(); } }");
    assertThat(check(jar)).isEqualTo(1);
    assertThat(output.toString()).startsWith("app.Main\n  class org.apache.spark.sql.Row\n\n");
  }

  @Test
  void listsALibraryOfSparksUnlessItIsGiven() throws IOException {
    String[] sources = {
      "package org.roaringbitmap; public class RoaringBitmap {}",
      "package app; class Main { org.roaringbitmap.RoaringBitmap seen; }"
    };
    assertThat(check(compile(sources))).isEqualTo(1);
    assertThat(output.toString())
        .startsWith(
            "app.Main\n  class org.roaringbitmap.RoaringBitmap (add its library with --jars)\n\n");
    assertThat(
            check(
                Sources.compile(
                    Files.createDirectory(folder.resolve("fat")), name -> true, sources)))
        .isZero();
  }

  @Test
  void listsWhatKryoHasDroppedThoughTheJarHoldsTheOldOne() throws IOException {
    Path jar =
        Sources.compile(
            folder,
            name -> true,
            "package com.esotericsoftware.kryo.io; public class Output { public void flush() {} public void writeInts(int[] values) {} void copy() { writeInts(null); } }",
            "package app; class Main { void run(com.esotericsoftware.kryo.io.Output out) { out.writeInts(null); out.flush(); } }");
    assertThat(check(jar)).isEqualTo(1);
    assertThat(output.toString())
        .startsWith("app.Main\n  method com.esotericsoftware.kryo.io.Output.writeInts(int[])\n\n");
  }

  @Test
  void saysWhichFileItCannotRead() throws IOException {
    assertThat(check(folder.resolve("absent.jar"))).isEqualTo(2);
    assertThat(check(Files.writeString(folder.resolve("text.jar"), "not a jar"))).isEqualTo(2);
    assertThat(output.toString()).contains("absent.jar does not exist", "text.jar as a jar");
  }

  private Path compile(String... application) throws IOException {
    return Sources.compile(
        folder,
        name -> name.startsWith("app/"),
        Stream.concat(Stream.of(RICHER_SPARK), Stream.of(application)).toArray(String[]::new));
  }

  private int check(Path jar) {
    return new CommandLine(new CheckCommand())
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(jar.toString());
  }
}
