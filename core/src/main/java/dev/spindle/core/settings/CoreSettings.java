package dev.spindle.core.settings;

import java.util.List;

/** Settings of the application as a whole, and of memory, shuffle and storage. */
public final class CoreSettings {
  public static final Setting<String> MASTER =
      new Setting<>(
          "spark.master",
          SettingType.TEXT,
          null,
          "Where tasks run: yarn, local, local[N], local[*], local[N,tries] or local-cluster[N,cores,MB].");

  public static final Setting<String> APP_NAME =
      new Setting<>(
          "spark.app.name",
          SettingType.TEXT,
          null,
          "The name that YARN shows. By default, the main class.");

  public static final Setting<Integer> DEFAULT_PARALLELISM =
      new Setting<>(
          "spark.default.parallelism",
          SettingType.atLeast(1),
          null,
          "Partitions of a shuffle or parallelize call that names no number. By default a shuffle keeps its largest parent's number, and parallelize takes the number of cores.");

  public static final Setting<List<String>> LOCAL_DIRS =
      new Setting<>(
          "spark.local.dir",
          SettingType.LIST,
          null,
          "Folders for shuffle, spill and cache files outside YARN containers. By default, the JVM's temporary folder.");

  public static final Setting<Double> MEMORY_FRACTION =
      new Setting<>(
          "spark.memory.fraction",
          SettingType.FRACTION,
          "0.6",
          "The share of an executor's heap that operators and the cache may reserve.");

  public static final Setting<Double> STORAGE_FRACTION =
      new Setting<>(
          "spark.memory.storageFraction",
          SettingType.FRACTION,
          "0.5",
          "The share of that memory in which cached blocks are safe from eviction by operators.");

  public static final Setting<Long> MEMORY_POOL =
      new Setting<>(
          "spindle.memory.pool",
          SettingType.bytes("b"),
          null,
          "An exact size for the memory that operators and the cache may reserve, in place of spark.memory.fraction.");

  public static final Setting<Boolean> SHUFFLE_COMPRESS =
      new Setting<>(
          "spark.shuffle.compress",
          SettingType.BOOLEAN,
          null,
          "Whether shuffle and spill blocks that shrink well are compressed with LZ4. By default true on a cluster and false in local mode.");

  public static final Setting<List<String>> PROVIDED_FILES =
      new Setting<>(
          "spindle.files.provided",
          SettingType.LIST,
          "",
          "Where the driver's copies of --files and --archives are. yarn-submit sets it.");

  private CoreSettings() {}
}
