package dev.spindle.sql.source.parquet;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Collects one leaf's entries in one row group, and encodes them a page at a time: by a dictionary
 * while that pays, and else plainly.
 */
final class ColumnEncoder {
  private static final int PAGE_BYTES = 1 << 20;

  private static final int PAGE_ROWS = 4 * Batch.ROWS;

  @SuppressWarnings(
      "deprecation") // The name that version 1 of the format has, and all readers know.
  private static final Encoding BY_DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private final ColumnDescriptor descriptor;
  private final Layout layout;
  private final PageWriter pages;
  private final PlainEncoder plain;
  private final ByteOutput page = new ByteOutput(0);
  private final Levels repetitions = new Levels();
  private final Levels definitions = new Levels();
  private Dictionary dictionary;
  private VectorBuilder values;
  private int rows;
  private boolean growsDictionary;

  /** How many of the dictionary's entries the pages so far use. */
  private int usedEntries;

  ColumnEncoder(
      ColumnDescriptor descriptor, Layout layout, PageWriter pages, boolean usesDictionary) {
    this.descriptor = descriptor;
    this.layout = layout;
    this.pages = pages;
    plain = new PlainEncoder(descriptor.getPrimitiveType());
    dictionary = new Dictionary(PlainValues.holdsBytes(descriptor.getPrimitiveType()));
    values = VectorBuilder.of(layout, 0);
    PrimitiveTypeName stored = descriptor.getPrimitiveType().getPrimitiveTypeName();
    growsDictionary =
        usesDictionary
            && stored != PrimitiveTypeName.BOOLEAN
            && stored != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  /** Adds the rows of a column that is not nested. */
  void addFlat(Vector vector, int count) {
    boolean[] nulls = vector.nulls();
    int first = definitions.claim(count);
    int[] levels = definitions.levels;
    if (nulls == null) {
      Arrays.fill(levels, first, first + count, 1);
      values.addAll(vector, count);
      return;
    }
    int[] present = new int[count];
    int found = 0;
    for (int row = 0; row < count; row++) {
      levels[first + row] = nulls[row] ? 0 : 1;
      present[found] = row;
      found += levels[first + row];
    }
    values.addRows(vector, present, 0, found);
  }

  void add(@Nullable Object value, int repetition, int definition) {
    repetitions.add(repetition);
    definitions.add(definition);
    if (value != null) {
      values.add(value);
    }
  }

  /** Says that the entries of so many more rows are complete. Only then may a page end. */
  void endRows(int count) throws IOException {
    rows += count;
    if (rows >= PAGE_ROWS
        || values.bytes() + (long) Integer.BYTES * definitions.size >= PAGE_BYTES) {
      writePage();
    }
  }

  long encodedBytes() {
    return pages.getMemSize();
  }

  long heldBytes() {
    return pages.allocatedSize()
        + values.bytes()
        + repetitions.bytes()
        + definitions.bytes()
        + dictionary.bytes()
        + page.array().length;
  }

  void finish() throws IOException {
    if (rows > 0) {
      writePage();
    }
    if (usedEntries > 0) {
      page.truncate(0);
      plain.write(dictionary.entries(), usedEntries, page);
      pages.writeDictionaryPage(
          new DictionaryPage(
              BytesInput.from(page.array(), 0, page.size()), usedEntries, BY_DICTIONARY));
    }
  }

  private void writePage() throws IOException {
    int entries = definitions.size;
    int count = values.size();
    Vector logical = values.build();
    Vector physical = plain.toPhysical(logical, count);
    page.truncate(0);
    repetitions.writeAndClear(descriptor.getMaxRepetitionLevel(), page);
    definitions.writeAndClear(descriptor.getMaxDefinitionLevel(), page);
    boolean byDictionary = growsDictionary && count > 0 && tryDictionary(physical, count);
    if (!byDictionary) {
      plain.write(physical, count, page);
    }
    pages.writePage(
        BytesInput.from(page.array(), 0, page.size()),
        entries,
        rows,
        plain.statistics(logical, physical, count, entries - count),
        Encoding.RLE,
        Encoding.RLE,
        byDictionary ? BY_DICTIONARY : Encoding.PLAIN);
    values = VectorBuilder.of(layout, Math.min(count, PAGE_ROWS));
    rows = 0;
  }

  private boolean tryDictionary(Vector physical, int count) {
    int[] positions = dictionary.positionsOf(physical, count);
    int width = Math.max(1, BytesUtils.getWidthFromMaxInt(dictionary.size() - 1));
    long dictionaryBytes = plain.bytes(dictionary.entries(), dictionary.size());
    growsDictionary =
        dictionaryBytes <= PAGE_BYTES
            && (usedEntries > 0
                || dictionaryBytes + (long) count * width / Byte.SIZE
                    < plain.bytes(physical, count));
    if (growsDictionary) {
      usedEntries = dictionary.size();
      page.writeByte(width);
      HybridEncoder.write(positions, count, width, page);
    } else if (usedEntries == 0) {
      dictionary = new Dictionary(PlainValues.holdsBytes(descriptor.getPrimitiveType()));
    }
    return growsDictionary;
  }

  private static final class Levels {
    private int[] levels = {};
    private int size;

    int claim(int count) {
      if (size + count > levels.length) {
        levels = Arrays.copyOf(levels, Math.max(size + count, 2 * size));
      }
      size += count;
      return size - count;
    }

    void add(int level) {
      int at = claim(1);
      levels[at] = level;
    }

    long bytes() {
      return (long) Integer.BYTES * levels.length;
    }

    void writeAndClear(int max, ByteOutput out) {
      if (max > 0) {
        int lengthAt = out.claim(Integer.BYTES);
        HybridEncoder.write(levels, size, BytesUtils.getWidthFromMaxInt(max), out);
        Words.putInt(out.array(), lengthAt, out.size() - lengthAt - Integer.BYTES);
      }
      size = 0;
    }
  }
}
