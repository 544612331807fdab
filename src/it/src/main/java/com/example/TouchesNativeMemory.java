package com.example;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ref.Reference;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs a task that holds 1 GiB outside the heap, as a native library might. */
public final class TouchesNativeMemory {
  private static final int BYTES = 1 << 30;

  private TouchesNativeMemory() {}

  public static void main(String[] args) {
    try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
      context.parallelize(List.of("hole"), 1).foreach(TouchesNativeMemory::hold);
    }
  }

  private static void hold(String name) throws IOException, InterruptedException {
    try (RandomAccessFile file = new RandomAccessFile(name, "rw")) {
      file.setLength(BYTES);
      MappedByteBuffer pages =
          file.getChannel().map(FileChannel.MapMode.READ_ONLY, 0, BYTES).load();
      try {
        Thread.sleep(Duration.ofMinutes(1).toMillis());
      } finally {
        Reference.reachabilityFence(pages);
      }
    }
  }
}
