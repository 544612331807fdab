package dev.spindle.sql.source.parquet;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Vector;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A position in one of a file's primitive columns. A flat column is taken from it in runs, and a
 * nested one entry by entry.
 */
final class Leaf extends Assembler {
  private final ColumnDescriptor descriptor;
  private final ColumnPath path;
  private final Type type;
  private final Conversion conversion;
  private @Nullable ColumnChunk chunk;
  private @Nullable Page page;
  private int entry;
  private int pageEntries;
  private @Nullable Vector pageValues;
  private int @Nullable [] repetitions;
  private int @Nullable [] definitions;

  Leaf(ColumnDescriptor descriptor, Type type, Conversion conversion) {
    this.descriptor = descriptor;
    path = ColumnPath.get(descriptor.getPath());
    this.type = type;
    this.conversion = conversion;
  }

  ColumnChunkMetaData chunkIn(BlockMetaData group) {
    for (ColumnChunkMetaData candidate : group.getColumns()) {
      if (candidate.getPath().equals(path)) {
        return candidate;
      }
    }
    throw new SpindleException(
        "A row group of a Parquet file lacks the column " + path.toDotString());
  }

  Bounds bounds(BlockMetaData group) {
    var known = chunkIn(group).getStatistics();
    boolean counted = known != null && known.isNumNullsSet();
    boolean nulls = !counted || known.getNumNulls() > 0;
    boolean values = !counted || known.getNumNulls() < group.getRowCount();
    if (known == null
        || !known.hasNonNullValue()
        || descriptor.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      return new Bounds(null, null, nulls, values);
    }
    return new Bounds(bound(known.getMinBytes()), bound(known.getMaxBytes()), nulls, values);
  }

  void open(ParquetFile file, BlockMetaData group) {
    chunk = new ColumnChunk(file, chunkIn(group), descriptor, type.layout(), conversion);
    entry = 0;
    pageEntries = 0;
  }

  /** The rows of a flat column that {@link #take} can give at once. */
  int available() throws IOException {
    if (entry == pageEntries && !nextPage()) {
      throw new EOFException();
    }
    return pageEntries - entry;
  }

  /** Moves past some rows of a flat column. They are decoded only if the result is called. */
  Supplier<Vector> take(int count) {
    Page from = requireNonNull(page);
    int first = entry;
    entry += count;
    return () -> from.read(first, count);
  }

  /** The next entry's, or 0 at the end, where no list goes on. */
  int repetition() throws IOException {
    return decodePage() && repetitions != null ? repetitions[entry] : 0;
  }

  int definition() throws IOException {
    requireEntry();
    return definitions == null ? descriptor.getMaxDefinitionLevel() : definitions[entry];
  }

  @Override
  @Nullable Object read() throws IOException {
    requireEntry();
    return requireNonNull(pageValues).get(entry++);
  }

  @Override
  List<Leaf> leaves() {
    return List.of(this);
  }

  private void requireEntry() throws IOException {
    if (!decodePage()) {
      throw new EOFException();
    }
  }

  private boolean decodePage() throws IOException {
    if (entry < pageEntries) {
      return true;
    } else if (!nextPage()) {
      return false;
    }
    Page next = requireNonNull(page);
    pageValues = next.read(0, pageEntries);
    repetitions = next.repetitions();
    definitions = next.definitions();
    return true;
  }

  private boolean nextPage() throws IOException {
    page = requireNonNull(chunk).nextPage();
    entry = 0;
    pageEntries = page == null ? 0 : page.entries();
    return page != null;
  }

  /** Returns null for a bound that is no value of the wanted type. */
  private @Nullable Object bound(byte[] bytes) {
    PrimitiveType stored = descriptor.getPrimitiveType();
    try {
      Vector raw =
          PlainValues.holdsBytes(stored)
              ? Vector.constant(Layout.BYTES, bytes, 1)
              : new PlainValues(stored, bytes, 0, bytes.length).read(1);
      Object bound = conversion.apply(raw, 1).get(0);
      return bound instanceof Double number && number.isNaN() ? null : bound;
    } catch (ArithmeticException | NumberFormatException | SpindleException e) {
      return null;
    }
  }
}
