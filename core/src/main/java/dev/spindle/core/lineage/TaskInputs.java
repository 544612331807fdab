package dev.spindle.core.lineage;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.Unchecked;
import java.util.Map;

/** The splits that one task is sent, by RDD and partition. */
final class TaskInputs {
  private TaskInputs() {}

  static long key(int rddId, int partition) {
    return ((long) rddId << 32) | partition;
  }

  static byte[] encode(Map<Long, Object> splits, Codecs codecs) {
    return splits.isEmpty() ? new byte[0] : codecs.toBytes(splits);
  }

  static Map<Long, Object> decode(byte[] input, Codecs codecs) {
    return input.length == 0 ? Map.of() : Unchecked.cast(codecs.fromBytes(input));
  }
}
