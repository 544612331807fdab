package dev.spindle.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.input.HadoopInputs;
import dev.spindle.hdfs.output.HadoopOutputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import scala.Tuple2;

/** A local context with its inputs and outputs. */
public final class Engine implements AutoCloseable {
  private static final Configuration PARSED = HadoopConfigurations.create(new Settings(Map.of()));

  public final Driver driver;
  public final Configuration conf = newConfiguration();
  public final HadoopInputs inputs;
  public final HadoopOutputs outputs;

  /** Takes settings as key, value, key, value. */
  public Engine(String... settings) {
    Map<String, String> values = new HashMap<>(Map.of("spark.master", "local[2]"));
    for (int i = 0; i < settings.length; i += 2) {
      values.put(settings[i], settings[i + 1]);
    }
    driver = Driver.start(new Settings(values));
    inputs = new HadoopInputs(driver.lineage(), driver.settings());
    outputs = new HadoopOutputs(driver);
  }

  public static Configuration newConfiguration() {
    return new Configuration(PARSED);
  }

  public static Path write(Path file, String text) throws IOException {
    return write(file, text.getBytes(UTF_8));
  }

  public static Path write(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  /** The names in a folder, without checksum files. */
  public static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.endsWith(".crc"))
          .sorted()
          .toList();
    }
  }

  public List<String> lines(Object paths) {
    return lines(paths, 1);
  }

  public List<String> lines(Object paths, int minPartitions) {
    return driver.collect(inputs.textFile(conf, paths.toString(), minPartitions));
  }

  public List<String> wholeTexts(Object paths) {
    return driver.collect(inputs.wholeTextFiles(conf, paths.toString(), 1).map(Tuple2::_2));
  }

  public <T> RDD<T> parallelize(List<T> records, int slices) {
    return driver.lineage().parallelize(records, slices);
  }

  /** Keeps all of a partition's records as objects before it looks at any, as a cache does. */
  public <T> List<String> keptThenPrinted(RDD<T> rdd) {
    return driver.collect(
        rdd.transform(
            (partition, records, task) -> {
              List<T> kept = new ArrayList<>();
              records.drainTo(kept);
              return Cursor.of(kept.stream().map(String::valueOf).iterator());
            },
            false));
  }

  @Override
  public void close() {
    driver.close();
  }
}
