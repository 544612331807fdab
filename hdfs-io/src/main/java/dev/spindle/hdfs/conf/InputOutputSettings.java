package dev.spindle.hdfs.conf;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.nio.charset.Charset;

/** Settings of reading and writing files. */
public final class InputOutputSettings {
  public static final Setting<Charset> CHARSET =
      new Setting<>(
          "spindle.input.charset",
          new SettingType<>(
              "a charset such as UTF-8, ISO-8859-1 or UTF-16",
              text -> Charset.forName(text.strip())),
          null,
          "The charset in which textFile and wholeTextFiles read. By default UTF-8.");

  public static final Setting<Boolean> REPLACE_INVALID =
      new Setting<>(
          "spindle.input.replaceInvalidBytes",
          SettingType.BOOLEAN,
          "false",
          "Whether bytes that are not valid in the charset become U+FFFD instead of failing the job.");

  public static final Setting<Long> MAX_TEXT_SIZE =
      new Setting<>(
          "spindle.input.maxTextSize",
          SettingType.bytes("b"),
          null,
          "The longest line that textFile reads, and the largest file that wholeTextFiles reads. By default an eighth of the executor's heap, and never more than 1g.");

  public static final Setting<Boolean> IGNORE_CORRUPT_FILES =
      new Setting<>(
          "spark.files.ignoreCorruptFiles",
          SettingType.BOOLEAN,
          "false",
          "Whether a task skips the rest of a damaged input file, with a warning, instead of failing.");

  public static final Setting<Boolean> IGNORE_MISSING_FILES =
      new Setting<>(
          "spark.files.ignoreMissingFiles",
          SettingType.BOOLEAN,
          "false",
          "Whether input that does not exist is skipped, with a warning, instead of failing the job.");

  public static final Setting<Boolean> IGNORE_EMPTY_SPLITS =
      new Setting<>(
          "spark.hadoopRDD.ignoreEmptySplits",
          SettingType.BOOLEAN,
          "true",
          "Whether input splits of no bytes get no partition.");

  public static final Setting<Long> MAX_PARTITION_BYTES =
      new Setting<>(
          "spark.files.maxPartitionBytes",
          SettingType.bytes("b"),
          "128m",
          "The size at which binaryFiles starts another partition.");

  public static final Setting<Long> OPEN_COST =
      new Setting<>(
          "spark.files.openCostInBytes",
          SettingType.bytes("b"),
          "4m",
          "What binaryFiles adds to each file's size when it chooses the size of partitions.");

  public static final Setting<Boolean> VALIDATE_OUTPUT =
      new Setting<>(
          "spark.hadoop.validateOutputSpecs",
          SettingType.BOOLEAN,
          "true",
          "Whether saving first lets the output format check its destination, which refuses a folder that exists.");

  public static final Setting<String> JOURNAL =
      new Setting<>(
          "spindle.output.journal",
          SettingType.TEXT,
          null,
          "Set by the ApplicationMaster in cluster mode: the URI of the folder in which the driver notes its output folders for a later attempt.");

  private InputOutputSettings() {}
}
