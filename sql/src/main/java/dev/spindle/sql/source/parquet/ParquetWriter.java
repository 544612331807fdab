package dev.spindle.sql.source.parquet;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.settings.Compatibility;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.file.BatchWriter;
import dev.spindle.sql.source.file.Columns;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file. A row group is held compressed, in the task's memory, and ends early when that
 * runs short.
 */
final class ParquetWriter implements BatchWriter {
  private static final long ROW_GROUP_BYTES = 128 << 20;
  private static final int HEAP_SHARE = 8;

  /** Smaller row groups would make the file slow to read, and free little. */
  private static final long SMALLEST_EARLY_GROUP = 8 << 20;

  /** A larger batch is written in halves, so that pages stay small. */
  private static final long LARGEST_BATCH_BYTES = 4L * Batch.BYTES;

  private final Format format;
  private final MessageType schema;
  private final ParquetFileWriter file;
  private final CodecFactory codecs;
  private final MemoryLease memory;
  private final long groupBytes;
  private final boolean usesDictionaries;
  private final Deque<ColumnEncoder> encoders = new ArrayDeque<>();
  private final List<Shredder> columns = new ArrayList<>();
  private @Nullable ColumnChunkPageWriteStore pages;
  private long groupRows;

  private record Format(
      List<Field> fields, StoredSchema storage, CompressionCodecName codec, String description)
      implements Factory {
    @Override
    public String extension() {
      return codec.getExtension() + ".parquet";
    }

    @Override
    public BatchWriter open(OutputStream file, Configuration conf, RunningTask task)
        throws IOException {
      return new ParquetWriter(this, file, conf, task);
    }
  }

  private ParquetWriter(Format format, OutputStream out, Configuration conf, RunningTask task)
      throws IOException {
    this.format = format;
    schema = format.storage().of(format.fields());
    groupBytes =
        conf.getLong(
            ParquetOutputFormat.BLOCK_SIZE,
            Math.min(ROW_GROUP_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE));
    usesDictionaries = conf.getBoolean(ParquetOutputFormat.ENABLE_DICTIONARY, true);
    codecs = new CodecFactory(conf, 0);
    memory = task.memory().lease("Parquet row group");
    file =
        new ParquetFileWriter(
            new OpenFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            groupBytes,
            0,
            null,
            ParquetProperties.builder().build());
    file.start();
  }

  static Factory factory(List<Field> fields, String codec, Settings settings) {
    Columns.requireTypes(
        fields, ParquetWriter::hasLeaves, "Parquet", "Give each struct a field, or drop it.");
    return new Format(
        fields,
        new StoredSchema(
            settings.get(SourceSettings.PARQUET_TIMESTAMPS),
            settings.get(SourceSettings.PARQUET_LEGACY_FORMAT)),
        CompressionCodecName.fromConf(codec.equals("none") ? "uncompressed" : codec),
        SparkSchema.describe(fields));
  }

  /** Without this check, a file that was asked to be encrypted would be written in the clear. */
  static void refuseEncryption(Configuration conf) {
    if (conf.get("parquet.encryption.column.keys") != null
        || conf.get("parquet.encryption.footer.key") != null
        || conf.get("parquet.encryption.uniform.key") != null) {
      throw new AnalysisFailure(
          "Parquet's own encryption (parquet.encryption.*) is not supported. Save to an HDFS encryption zone instead.");
    }
  }

  @Override
  public void write(Batch batch) throws IOException {
    int size = batch.size();
    if (size > 1 && batch.bytes() > LARGEST_BATCH_BYTES) {
      write(batch.slice(0, size / 2));
      write(batch.slice(size / 2, size));
      return;
    }
    if (pages == null) {
      startGroup();
    }
    for (int column = 0; column < columns.size(); column++) {
      columns.get(column).addAll(batch.column(column), size);
    }
    groupRows += size;
    long held = 0;
    long encoded = 0;
    for (ColumnEncoder encoder : encoders) {
      encoder.endRows(size);
      held += encoder.heldBytes();
      encoded += encoder.encodedBytes();
    }
    // The buffers of all columns double at the same row, so that is reserved beforehand.
    long needed = held + (held - encoded);
    if (encoded >= groupBytes || (!memory.tryCover(needed) && held >= SMALLEST_EARLY_GROUP)) {
      endGroup();
    }
  }

  @Override
  public void finish() throws IOException {
    endGroup();
    file.end(
        Map.of(
            OldCalendar.VERSION_KEY,
            Compatibility.API_VERSION,
            SparkSchema.KEY,
            format.description()));
    codecs.release();
  }

  private void startGroup() {
    ColumnChunkPageWriteStore store =
        ColumnChunkPageWriteStore.builder()
            .withCompressorProvider(column -> codecs.getCompressor(format.codec()))
            .withSchema(schema)
            .withAllocator(HeapByteBufferAllocator.getInstance())
            .withColumnIndexTruncateLength(ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH)
            .withPageWriteChecksumEnabled(true)
            .build();
    pages = store;
    var leaves = schema.getColumns().iterator();
    for (Field field : format.fields()) {
      columns.add(
          new Shredder(
              field,
              layout -> {
                var leaf = leaves.next();
                ColumnEncoder encoder =
                    new ColumnEncoder(leaf, layout, store.getPageWriter(leaf), usesDictionaries);
                encoders.add(encoder);
                return encoder;
              }));
    }
  }

  private void endGroup() throws IOException {
    if (pages == null) {
      return;
    }
    // Each column lets go of its buffers before the next makes its dictionary.
    columns.clear();
    while (!encoders.isEmpty()) {
      encoders.removeFirst().finish();
    }
    file.startBlock(groupRows);
    pages.flushToFileWriter(file);
    file.endBlock();
    pages.close();
    pages = null;
    groupRows = 0;
    memory.close();
  }

  private static boolean hasLeaves(Type type) {
    return type.layout() != Layout.NESTED
        || (!type.fields().isEmpty()
            && type.fields().stream().allMatch(field -> hasLeaves(field.type())));
  }
}
