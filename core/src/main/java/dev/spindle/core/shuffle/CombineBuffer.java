package dev.spindle.core.shuffle;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Combines pairs in memory, for a subclass that says where they go when memory runs out. */
abstract class CombineBuffer extends PairSink {
  private static final long SMALL_VALUE_BYTES = 1 << 10;
  private static final int SMALL_KEYS = 512;

  final PairCodec codec;
  final KeyTable keys;
  final Combiners combiners;
  final RunningTask task;
  final MemoryLease lease;

  private final KeyBatch batch = new KeyBatch();
  private final ByteOutput pendingKeys = new ByteOutput(1024);
  private final @Nullable Object[] values = new Object[KeyBatch.CAPACITY];

  /** For each small integer key, its id plus one, or 0 until it is known. */
  private final int[] smallKeyIds = new int[SMALL_KEYS];

  private final CombinePace pace;

  /**
   * A user may reuse a value's object once it is merged, unless values are their own combiners and
   * so are kept anyway.
   */
  private final boolean keepsValues;

  private boolean smallValuesMayWait;

  CombineBuffer(Aggregation<?, ?> aggregation, PairCodec codec, RunningTask task) {
    this.codec = codec;
    this.keepsValues = aggregation.create() == null;
    this.task = task;
    this.lease = task.memory().lease("combine");
    this.keys = new KeyTable(codec, lease);
    this.combiners = Combiners.create(keys, aggregation, this);
    this.pace = new CombinePace(combiners);
  }

  /**
   * Called after every hundred pairs or so, and sooner if they are large. If {@code full}, the
   * subclass should write the keys out and {@link #clear}.
   */
  abstract void afterMerging(int pairs, boolean full) throws IOException;

  @Override
  void add(@Nullable Object key, @Nullable Object value) throws Exception {
    noteBulk(value);
    if (key instanceof Integer number && number >= 0 && number < SMALL_KEYS) {
      addWithSmallKey(number, value);
      return;
    }
    enqueue(key, value);
    if (pace.isCheckDue(batch.count) || !(smallValuesMayWait || isPlain(value))) {
      mergePending();
    }
  }

  /** Merges the pairs that {@link #add} still holds. */
  final void mergePending() throws Exception {
    mergeQueue();
    checkIfDue();
  }

  final void addPage(Page page) throws Exception {
    for (int offset = 0; offset < page.length(); ) {
      offset = batch.fill(page, offset, pace.pairsUntilCheck());
      for (int i = 0; i < batch.count; i++) {
        Object value = codec.readValue(page.bytes(), batch.records[i]);
        values[i] = value;
        noteBulk(value);
      }
      mergeBatch();
      checkIfDue();
    }
  }

  /** Writes one key and its combiner. */
  final void write(int id, PartitionedFile file, int partition) throws IOException {
    file.add(
        partition, keys.keyBytes(id), keys.keyStart(id), keys.keyLength(id), combiners.get(id));
  }

  final void clear() {
    keys.clear();
    Arrays.fill(smallKeyIds, 0);
    combiners.clear();
    pace.forgetSize();
  }

  /**
   * Such keys are buckets, classes or days: few, and so never a cache miss that a batch would hide.
   */
  private void addWithSmallKey(int key, @Nullable Object value) throws Exception {
    if (smallKeyIds[key] != 0) {
      combiners.mergeInto(smallKeyIds[key] - 1, Unchecked.cast(value));
      pace.merged(1);
    } else {
      int position = batch.count;
      enqueue(key, value);
      mergeQueue();
      smallKeyIds[key] = batch.ids[position] + 1;
    }
    if (pace.isCheckDue(batch.count)) {
      mergePending();
    }
  }

  private void enqueue(@Nullable Object key, @Nullable Object value) {
    batch.records[batch.count] = pendingKeys.size();
    values[batch.count++] = value;
    codec.writeKey(key, pendingKeys);
  }

  private void mergeQueue() throws Exception {
    if (batch.count > 0) {
      batch.bytes = pendingKeys.array();
      mergeBatch();
      pendingKeys.truncate(0);
    }
  }

  private void mergeBatch() throws Exception {
    keys.addAll(batch);
    combiners.mergeAll(batch.ids, values, batch.count);
    if (pace.sawBulk()) {
      Arrays.fill(values, 0, batch.count, null);
    }
    pace.merged(batch.count);
    batch.count = 0;
  }

  private static boolean isPlain(@Nullable Object value) {
    return value instanceof Long
        || value instanceof Integer
        || value instanceof Double
        || value == null;
  }

  private void noteBulk(@Nullable Object value) {
    if (!isPlain(value)) {
      pace.glanceAt(value);
    }
  }

  private void checkIfDue() throws IOException {
    if (pace.isCheckDue(batch.count)) {
      checkMemory();
    }
  }

  private void checkMemory() throws IOException {
    int pairs = pace.pairsSinceCheck();
    long ofCombiners = pace.check((double) keys.longKeyBytes() / keys.size());
    smallValuesMayWait = keepsValues && ofCombiners < SMALL_VALUE_BYTES * keys.size();
    boolean fits = lease.tryCover(keys.memoryBytes(KeyBatch.CAPACITY) + ofCombiners);
    afterMerging(pairs, !fits || keys.size() > KeyTable.MAX_KEYS - 2 * KeyBatch.CAPACITY);
  }
}
