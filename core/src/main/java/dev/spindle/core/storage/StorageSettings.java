package dev.spindle.core.storage;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.List;

/** Settings of the cache, broadcasts, results and clean-up. */
public final class StorageSettings {
  public static final Setting<Boolean> OFF_HEAP_ENABLED =
      new Setting<>(
          "spark.memory.offHeap.enabled",
          SettingType.BOOLEAN,
          "false",
          "Whether each executor has a pool outside the heap for RDDs persisted as OFF_HEAP. Without one they go to disk.");

  public static final Setting<Long> OFF_HEAP_SIZE =
      new Setting<>(
          "spark.memory.offHeap.size",
          SettingType.bytes("b"),
          "0",
          "The size of that pool. It is added to each executor's container.");

  public static final Setting<Long> BROADCAST_CHUNK =
      new Setting<>(
          "spark.broadcast.blockSize",
          SettingType.bytes("k"),
          "4m",
          "The size of the chunks of a broadcast that executors fetch from each other. It is kept within 1k and 64m.");

  public static final Setting<Long> MAX_DIRECT_RESULT =
      new Setting<>(
          "spark.task.maxDirectResultSize",
          SettingType.bytes("b"),
          "1m",
          "A task's result beyond this size is streamed to the driver's disk. The size shrinks for jobs with many tasks.");

  public static final Setting<Duration> PERIODIC_GC =
      new Setting<>(
          "spark.cleaner.periodicGC.interval",
          SettingType.duration("s"),
          "30min",
          "The longest time between the garbage collections by which the driver finds unused shuffles, cached RDDs and broadcasts, or 0 for none. They come as often as once a minute while they are cheap.");

  public static final Setting<Duration> THRASH_TIMEOUT =
      new Setting<>(
          "spindle.memory.thrashTimeout",
          SettingType.duration("s"),
          "20s",
          "How long an executor may spend nine tenths of its time collecting garbage before it counts as out of memory, or 0 for ever.");

  private StorageSettings() {}

  /** Refuses bad values on the driver, before a folder is made or an executor is started. */
  public static void check(Settings settings) {
    offHeapBytes(settings);
    List.of(BROADCAST_CHUNK, MAX_DIRECT_RESULT, THRASH_TIMEOUT).forEach(settings::get);
  }

  /** The size of each executor's off-heap pool, or 0 if there is none. */
  public static long offHeapBytes(Settings settings) {
    if (!settings.get(OFF_HEAP_ENABLED)) {
      return 0;
    }
    long bytes = settings.get(OFF_HEAP_SIZE);
    if (bytes == 0) {
      throw new SpindleException(
          "%s is true, but %s is 0. Give the pool a size, such as 2g."
              .formatted(OFF_HEAP_ENABLED.key(), OFF_HEAP_SIZE.key()));
    }
    return bytes;
  }
}
