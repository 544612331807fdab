package dev.spindle.sql.source;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;

/** Settings of the data sources. Each may be changed for a session. */
public final class SourceSettings {
  public static final Setting<String> DEFAULT_SOURCE =
      new Setting<>(
          "spark.sql.sources.default",
          SettingType.TEXT,
          "parquet",
          "The format of a load or save that names none.");
  public static final Setting<Long> MAX_PARTITION_BYTES =
      new Setting<>(
          "spark.sql.files.maxPartitionBytes",
          SettingType.bytes("b"),
          "128m",
          "The most bytes of a table's files that one task reads, where they can be split.");
  public static final Setting<Long> OPEN_COST =
      new Setting<>(
          "spark.sql.files.openCostInBytes",
          SettingType.bytes("b"),
          "4m",
          "What is added to each file's size when files are packed into partitions.");
  public static final Setting<Integer> MIN_PARTITIONS =
      new Setting<>(
          "spark.sql.files.minPartitionNum",
          SettingType.atLeast(1),
          null,
          "The partitions that a scan of files aims for at least. By default the default parallelism.");
  public static final Setting<Boolean> IGNORE_CORRUPT_FILES =
      new Setting<>(
          "spark.sql.files.ignoreCorruptFiles",
          SettingType.BOOLEAN,
          "false",
          "Whether a scan skips the rest of a damaged file, with a warning, instead of failing.");
  public static final Setting<Boolean> IGNORE_MISSING_FILES =
      new Setting<>(
          "spark.sql.files.ignoreMissingFiles",
          SettingType.BOOLEAN,
          "false",
          "Whether a scan skips a file that has vanished since it was listed, with a warning, instead of failing.");
  public static final Setting<Integer> MAX_RECORDS_PER_FILE =
      new Setting<>(
          "spark.sql.files.maxRecordsPerFile",
          SettingType.atLeast(0),
          "0",
          "The most rows that a save puts in one file, or 0 for no limit.");
  public static final Setting<String> PARTITION_OVERWRITE =
      new Setting<>(
          "spark.sql.sources.partitionOverwriteMode",
          SettingType.oneOf("static", "dynamic"),
          "static",
          "Whether an overwrite with partitionBy replaces the whole folder (static) or only the partitions that it writes (dynamic).");
  public static final Setting<Boolean> INFER_PARTITION_TYPES =
      new Setting<>(
          "spark.sql.sources.partitionColumnTypeInference.enabled",
          SettingType.BOOLEAN,
          "true",
          "Whether partition columns get the type of their values, or are all strings.");
  public static final Setting<String> CORRUPT_RECORD_COLUMN =
      new Setting<>(
          "spark.sql.columnNameOfCorruptRecord",
          SettingType.TEXT,
          "_corrupt_record",
          "The column that holds the text of a malformed CSV or JSON record.");
  public static final Setting<Boolean> JSON_OMITS_NULLS =
      new Setting<>(
          "spark.sql.jsonGenerator.ignoreNullFields",
          SettingType.BOOLEAN,
          "true",
          "Whether saved JSON leaves out the fields that are null.");
  public static final Setting<String> PARQUET_CODEC =
      new Setting<>(
          "spark.sql.parquet.compression.codec",
          SettingType.oneOf("snappy", "gzip", "zstd", "lz4", "lz4_raw", "none", "uncompressed"),
          "snappy",
          "How saved Parquet files are compressed.");
  public static final Setting<Boolean> PARQUET_MERGE_SCHEMA =
      new Setting<>(
          "spark.sql.parquet.mergeSchema",
          SettingType.BOOLEAN,
          "false",
          "Whether a Parquet table has the columns of all its files, or those of the first.");
  public static final Setting<Boolean> PARQUET_BINARY_AS_STRING =
      new Setting<>(
          "spark.sql.parquet.binaryAsString",
          SettingType.BOOLEAN,
          "false",
          "Whether Parquet's plain binary columns are taken for strings, as Impala writes them.");
  public static final Setting<Boolean> PARQUET_INFERS_NTZ =
      new Setting<>(
          "spark.sql.parquet.inferTimestampNTZ.enabled",
          SettingType.BOOLEAN,
          "true",
          "Whether Parquet timestamps that are not adjusted to UTC are timestamp_ntz, or timestamp.");
  public static final Setting<String> PARQUET_TIMESTAMPS =
      new Setting<>(
          "spark.sql.parquet.outputTimestampType",
          SettingType.oneOf("int96", "timestamp_micros", "timestamp_millis"),
          "int96",
          "How saved Parquet files hold timestamps.");
  public static final Setting<Boolean> PARQUET_LEGACY_FORMAT =
      new Setting<>(
          "spark.sql.parquet.writeLegacyFormat",
          SettingType.BOOLEAN,
          "false",
          "Whether saved Parquet files hold decimals, arrays and maps as old versions of Hive and Impala expect.");

  public static final Setting<String> PARQUET_DATE_CALENDAR =
      new Setting<>(
          "spark.sql.parquet.datetimeRebaseModeInRead",
          SettingType.oneOf("corrected", "legacy"),
          "corrected",
          "With legacy, ancient dates and timestamps in Parquet files that Spark did not write are taken to be in the Julian calendar.");
  public static final Setting<String> PARQUET_INT96_CALENDAR =
      new Setting<>(
          "spark.sql.parquet.int96RebaseModeInRead",
          SettingType.oneOf("corrected", "legacy"),
          "corrected",
          "With legacy, ancient INT96 timestamps in Parquet files that Spark did not write are taken to be in the Julian calendar.");

  private SourceSettings() {}
}
