package dev.spindle.sql.physical;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;

/** Settings of how queries run. */
public final class SqlSettings {
  public static final Setting<Integer> SHUFFLE_PARTITIONS =
      new Setting<>(
          "spark.sql.shuffle.partitions",
          SettingType.atLeast(1),
          null,
          "The most partitions of a query's shuffle. By default 200, or four for each core if that is more. Small ones are joined into fewer tasks.");

  public static final Setting<Long> PARTITION_BYTES =
      new Setting<>(
          "spark.sql.adaptive.advisoryPartitionSizeInBytes",
          SettingType.bytes("b"),
          "64m",
          "How much of a query's shuffle one task reads, unless that would leave cores idle.");

  public static final Setting<Long> BROADCAST_THRESHOLD =
      new Setting<>(
          "spark.sql.autoBroadcastJoinThreshold",
          new SettingType<>(
              "a size, or -1",
              text ->
                  text.startsWith("-")
                      ? Long.valueOf(-1)
                      : SettingType.bytes("b").parser().apply(text)),
          null,
          "The largest side of a join that is sent to every executor, measured as a hash table; -1 for none. By default a 24th of the smallest heap, up to 128m.");

  private SqlSettings() {}
}
