package dev.spindle.sql.source.parquet;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * A page as it is stored, which is checked, decompressed and decoded when it is first read. It
 * needs no open file, and its entries may be read in any order, though fastest in their own.
 * Thread-safe.
 */
final class Page {
  /** What the pages of a chunk share. */
  record Column(
      String file,
      ColumnDescriptor descriptor,
      CompressionCodecName codec,
      Layout layout,
      Conversion conversion) {}

  /** Unchecked, since a page may be decoded wherever its batch has gone. */
  static final class Damaged extends SpindleException {
    private final String problem;

    Damaged(String file, String problem, Throwable cause) {
      super("Cannot read %s: %s.".formatted(file, problem), cause);
      this.problem = problem;
    }

    String problem() {
      return problem;
    }
  }

  private final Column column;
  private final PageHeader header;
  private final @Nullable Page dictionary;
  private byte[] data;
  private int start;
  private int end;
  private boolean loaded;
  private Encoding encoding = Encoding.PLAIN;
  private int @Nullable [] repetitions;

  /** Null if every entry has a value. */
  private int @Nullable [] definitions;

  private @Nullable ValueStream values;
  private int nextEntry;
  private @Nullable Vector asDictionary;

  Page(Column column, PageHeader header, byte[] stored, int start, @Nullable Page dictionary) {
    this.column = column;
    this.header = header;
    this.dictionary = dictionary;
    data = stored;
    this.start = start;
  }

  int entries() {
    if (header.isSetData_page_header()) {
      return header.getData_page_header().getNum_values();
    }
    return header.isSetData_page_header_v2() ? header.getData_page_header_v2().getNum_values() : 0;
  }

  /** An entry without a value is null. */
  synchronized Vector read(int first, int count) {
    try {
      load();
      if (values == null || first < nextEntry) {
        values = openValues();
        nextEntry = 0;
      }
      values.skip(valuesIn(nextEntry, first));
      int present = valuesIn(first, first + count);
      // A failure leaves the stream anywhere, so the next read must start again.
      nextEntry = Integer.MAX_VALUE;
      Vector vector =
          present == 0 ? Vector.constant(column.layout(), null, count) : values.read(present);
      nextEntry = first + count;
      return present == 0 || present == count ? vector : spread(vector, first, count);
    } catch (IOException
        | IndexOutOfBoundsException
        | NegativeArraySizeException
        | IllegalArgumentException
        | ParquetRuntimeException e) {
      throw new Damaged(
          column.file(),
          "a page of the column `%s` is damaged (%s)".formatted(name(), e.getMessage()),
          e);
    } catch (ArithmeticException e) {
      throw new SpindleException(
          "Cannot read the column `%s` of %s: %s".formatted(name(), column.file(), e.getMessage()),
          e);
    }
  }

  /** Null if all are 0. Known once the page has been read. */
  synchronized int @Nullable [] repetitions() {
    return repetitions;
  }

  synchronized int @Nullable [] definitions() {
    return definitions;
  }

  private synchronized Vector dictionaryEntries() throws IOException {
    if (asDictionary == null) {
      load();
      asDictionary =
          plain(data, start, end).read(header.getDictionary_page_header().getNum_values());
    }
    return asDictionary;
  }

  private void load() throws IOException {
    if (loaded) {
      return;
    }
    int stored = header.getCompressed_page_size();
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(data, start, stored);
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new IOException("its checksum is wrong");
      }
    }
    DataPageHeaderV2 second = header.getData_page_header_v2();
    int levelBytes =
        second == null
            ? 0
            : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
    end = header.getUncompressed_page_size();
    byte[] plain = new byte[end + HybridDecoder.PADDING];
    System.arraycopy(data, start, plain, 0, levelBytes);
    PageCodecs.decompress(
        second == null || second.isIs_compressed()
            ? column.codec()
            : CompressionCodecName.UNCOMPRESSED,
        ByteBuffer.wrap(data, start + levelBytes, stored - levelBytes),
        ByteBuffer.wrap(plain, levelBytes, end - levelBytes));
    data = plain;
    start = 0;
    readLevels();
    loaded = true;
  }

  private void readLevels() throws IOException {
    int maxRepetition = column.descriptor().getMaxRepetitionLevel();
    int maxDefinition = column.descriptor().getMaxDefinitionLevel();
    if (header.isSetData_page_header()) {
      DataPageHeader first = header.getData_page_header();
      encoding = first.getEncoding();
      repetitions =
          levels(
              first.getRepetition_level_encoding(), ValuesType.REPETITION_LEVEL, maxRepetition, 0);
      definitions =
          levels(
              first.getDefinition_level_encoding(),
              ValuesType.DEFINITION_LEVEL,
              maxDefinition,
              maxDefinition);
    } else if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 second = header.getData_page_header_v2();
      encoding = second.getEncoding();
      repetitions = levels(second.getRepetition_levels_byte_length(), maxRepetition, 0);
      definitions = levels(second.getDefinition_levels_byte_length(), maxDefinition, maxDefinition);
    }
  }

  @SuppressWarnings("deprecation") // Files from before 2014 have their levels so.
  private int @Nullable [] levels(Encoding stored, ValuesType role, int max, int usual)
      throws IOException {
    if (max == 0) {
      return null;
    } else if (stored == Encoding.RLE) {
      int length = Words.getInt(data, start);
      start += Integer.BYTES;
      return levels(length, max, usual);
    }
    ValuesReader reader =
        org.apache.parquet.column.Encoding.BIT_PACKED.getValuesReader(column.descriptor(), role);
    ByteBufferInputStream bytes =
        ByteBufferInputStream.wrap(ByteBuffer.wrap(data, start, end - start));
    reader.initFromPage(entries(), bytes);
    start += (int) bytes.position();
    return IntStream.range(0, entries()).map(unused -> reader.readInteger()).toArray();
  }

  /** Returns null if all are the usual one. */
  private int @Nullable [] levels(int length, int max, int usual) {
    HybridDecoder decoder =
        new HybridDecoder(data, start, start + length, BytesUtils.getWidthFromMaxInt(max));
    start += length;
    if (max == 0 || decoder.startsWithRun(usual, entries())) {
      return null;
    }
    int[] levels = new int[entries()];
    decoder.read(levels, levels.length);
    return levels;
  }

  private ValueStream openValues() throws IOException {
    int count = valuesIn(0, entries());
    if (encoding == Encoding.PLAIN || count == 0) {
      return plain(data, start, end);
    } else if (encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY) {
      if (dictionary == null) {
        throw new IOException("its dictionary is missing");
      }
      return new DictionaryValues(
          dictionary.dictionaryEntries(), new HybridDecoder(data, start + 1, end, data[start]));
    }
    ValuesReader reader =
        org.apache.parquet.column.Encoding.valueOf(encoding.name())
            .getValuesReader(column.descriptor(), ValuesType.VALUES);
    reader.initFromPage(
        count, ByteBufferInputStream.wrap(ByteBuffer.wrap(data, start, end - start)));
    ByteOutput copy = PlainValues.transcode(reader, column.descriptor().getPrimitiveType(), count);
    return plain(copy.array(), 0, copy.size());
  }

  private ValueStream plain(byte[] bytes, int from, int to) {
    PlainValues raw = new PlainValues(column.descriptor().getPrimitiveType(), bytes, from, to);
    return new ValueStream() {
      @Override
      public void skip(int count) {
        raw.skip(count);
      }

      @Override
      public Vector read(int count) {
        return column.conversion().apply(raw.read(count), count);
      }
    };
  }

  private int valuesIn(int from, int to) {
    int[] levels = definitions;
    if (levels == null) {
      return to - from;
    }
    int defined = column.descriptor().getMaxDefinitionLevel();
    int count = 0;
    for (int entry = from; entry < to; entry++) {
      count += levels[entry] == defined ? 1 : 0;
    }
    return count;
  }

  private Vector spread(Vector dense, int first, int count) {
    int[] levels = requireNonNull(definitions);
    int defined = column.descriptor().getMaxDefinitionLevel();
    int[] sources = new int[count];
    boolean[] nulls = new boolean[count];
    int seen = 0;
    for (int row = 0; row < count; row++) {
      nulls[row] = levels[first + row] != defined;
      seen += nulls[row] ? 0 : 1;
      sources[row] = Math.max(0, seen - 1);
    }
    return dense.gather(sources, count).withNulls(nulls);
  }

  private String name() {
    return String.join(".", column.descriptor().getPath());
  }
}
