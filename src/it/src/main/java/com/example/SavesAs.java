package com.example;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Saves to the relative FOLDER, and fails unless that lies in USER's home and belongs to USER. */
public final class SavesAs {
  private SavesAs() {}

  public static void main(String[] args) throws IOException {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      saveAndCheck(context, args[0], args[1]);
    }
  }

  static void saveAndCheck(JavaSparkContext context, String user, String folder)
      throws IOException {
    context.parallelize(List.of("saved"), 1).saveAsTextFile(folder);
    Path part = new Path("/user/" + user + "/" + folder + "/part-00000");
    String owner = FileSystem.get(context.hadoopConfiguration()).getFileStatus(part).getOwner();
    List<String> lines = context.textFile(folder, 1).collect();
    if (!owner.equals(user) || !lines.equals(List.of("saved"))) {
      throw new IllegalStateException(part + " belongs to " + owner + " and holds " + lines);
    }
  }
}
