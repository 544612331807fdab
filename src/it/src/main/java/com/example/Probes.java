package com.example;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/** Answers questions such as {@code env:HOME}, on the driver and then in a task. */
public final class Probes {
  private Probes() {}

  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      List<String> questions = new ArrayList<>();
      for (String argument : args) {
        if (argument.startsWith("add:")) {
          context.addFile(argument.substring("add:".length()));
        } else {
          questions.add(argument);
        }
      }
      questions.forEach(question -> System.out.println("driver " + answer(question)));
      context
          .parallelize(questions, 1)
          .map(question -> "task " + answer(question))
          .collect()
          .forEach(System.out::println);
    }
  }

  private static String answer(String question) {
    String name = question.substring(question.indexOf(':') + 1);
    try {
      return question
          + "="
          + switch (question.substring(0, question.indexOf(':'))) {
            case "env" -> System.getenv(name);
            case "property" -> System.getProperty(name);
            case "file" -> Files.readString(Path.of(SparkFiles.get(name)));
            case "here" -> Files.readString(Path.of(name));
            case "resource" -> resource(name);
            default -> throw new IllegalArgumentException(question);
          };
    } catch (IOException e) {
      return question + " is missing";
    }
  }

  private static String resource(String name) throws IOException {
    try (InputStream content = Probes.class.getClassLoader().getResourceAsStream(name)) {
      if (content == null) {
        throw new NoSuchFileException(name);
      }
      return new String(content.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
