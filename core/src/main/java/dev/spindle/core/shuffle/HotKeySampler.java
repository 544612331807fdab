package dev.spindle.core.shuffle;

import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.page.Page;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks for a key that has much of a reducer's records. It decodes nothing and looks only at the
 * first few records of each page, and not at all at a small partition.
 */
final class HotKeySampler {
  private static final long SMALL_PARTITION_BYTES = 1 << 20;
  private static final int RECORDS_PER_PAGE = 32;
  private static final int LEAST_SAMPLES = 32;
  private static final int MAX_SAMPLES = 256;
  private static final int MAX_KEY_BYTES = 256;
  private static final int MAX_KEY_CHARS = 80;
  private static final int HOT_PERCENT = 25;

  private final List<ByteBuffer> samples = new ArrayList<>();
  private long bytesSeen;
  private long pagesSeen;
  private int pageStride = 1;

  void sample(Page page) {
    bytesSeen += page.length();
    if (bytesSeen < SMALL_PARTITION_BYTES || pagesSeen++ % pageStride != 0) {
      return;
    }
    byte[] bytes = page.bytes();
    int record = 0;
    for (int i = 0; i < RECORDS_PER_PAGE && record < page.length(); i++) {
      int start = KeyedPage.fieldStart(bytes, record);
      int length = KeyedPage.fieldLength(bytes, record);
      int kept = length <= MAX_KEY_BYTES ? length : 0; // A long key counts, but cannot be named.
      samples.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, start, start + kept)));
      record = KeyedPage.recordEnd(bytes, record);
    }
    if (samples.size() >= MAX_SAMPLES) {
      halve();
    }
  }

  /** Notes the hot key, if there is one. */
  @SuppressWarnings("ByteBufferBackingArray") // Each wraps an array of its own.
  void report(PairCodec codec, TaskMetrics metrics) {
    if (samples.size() < LEAST_SAMPLES) {
      return;
    }
    Map<ByteBuffer, Integer> counts = new HashMap<>();
    ByteBuffer hottest = samples.get(0);
    int most = 0;
    for (ByteBuffer key : samples) {
      int count = counts.getOrDefault(key, 0) + 1;
      counts.put(key, count);
      if (count > most && key.hasRemaining()) {
        hottest = key;
        most = count;
      }
    }
    int percent = 100 * most / samples.size();
    samples.clear();
    if (percent >= HOT_PERCENT) {
      try {
        String text = String.valueOf(codec.readKeyAt(hottest.array(), 0));
        String shown =
            text.length() > MAX_KEY_CHARS ? text.substring(0, MAX_KEY_CHARS) + "..." : text;
        metrics.note(new TaskNote(TaskNote.Kind.HOT_KEY, shown, percent));
      } catch (RuntimeException | StackOverflowError e) {
        // A key's toString that the job itself never calls must not fail the task.
      }
    }
  }

  private void halve() {
    int half = samples.size() / 2;
    for (int i = 0; i < half; i++) {
      samples.set(i, samples.get(2 * i));
    }
    samples.subList(half, samples.size()).clear();
    pageStride *= 2;
  }
}
