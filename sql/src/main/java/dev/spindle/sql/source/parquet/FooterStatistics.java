package dev.spindle.sql.source.parquet;

import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** What one file tells the planner. */
record FooterStatistics(long rows, List<Statistics.Column> columns) {
  private static final Comparator<Object> DESCENDING = Collections.reverseOrder(Values::compare);

  static FooterStatistics read(
      FileStatus status, List<Field> fields, Configuration conf, OldCalendar calendar)
      throws IOException {
    try (ParquetFile file = new ParquetFile(status.getPath(), status.getLen(), conf)) {
      ParquetMetadata footer = file.footer(0, status.getLen());
      ColumnBinder binder = new ColumnBinder(file.name(), footer.getFileMetaData(), calendar);
      List<Statistics.Column> columns = new ArrayList<>();
      for (Field field : fields) {
        columns.add(
            !footer.getBlocks().isEmpty() && binder.bindIfReadable(field) instanceof Leaf leaf
                ? column(leaf, field.type(), footer.getBlocks(), file)
                : Statistics.Column.unknown(field.type()));
      }
      return new FooterStatistics(
          footer.getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum(), columns);
    }
  }

  /** {@code scale} is how many times larger the table is than these files. */
  static Statistics combine(List<FooterStatistics> files, List<Field> fields, double scale) {
    double rows = scale * files.stream().mapToLong(FooterStatistics::rows).sum();
    List<Statistics.Column> columns = new ArrayList<>();
    for (int index = 0; index < fields.size(); index++) {
      int column = index;
      List<Statistics.Column> parts =
          files.stream()
              .filter(file -> file.rows() > 0)
              .map(file -> file.columns().get(column))
              .toList();
      columns.add(
          parts.isEmpty()
              ? Statistics.Column.unknown(fields.get(index).type())
              : combine(parts, fields.get(index).type(), rows));
    }
    return new Statistics(rows, columns);
  }

  private static Statistics.Column combine(List<Statistics.Column> parts, Type type, double rows) {
    Object min = least(parts.stream().map(Statistics.Column::min), Values::compare);
    Object max = least(parts.stream().map(Statistics.Column::max), DESCENDING);
    double distinct =
        parts.stream().allMatch(part -> part.distinct() > 0)
            ? parts.stream().mapToDouble(Statistics.Column::distinct).max().orElse(0)
            : 0;
    if (min instanceof Long low
        && max instanceof Long high
        && (distinct == 0 || type.isIntegral())) {
      // Whole numbers are mostly keys, of which each file's dictionary holds only a part.
      distinct = (double) high - low + 1;
    }
    return new Statistics.Column(
        min,
        max,
        Math.min(distinct, rows),
        parts.stream().mapToDouble(Statistics.Column::bytes).average().orElse(0));
  }

  private static Statistics.Column column(
      Leaf leaf, Type type, List<BlockMetaData> groups, ParquetFile file) throws IOException {
    List<Bounds> bounds = groups.stream().map(leaf::bounds).toList();
    ColumnChunkMetaData chunk = leaf.chunkIn(groups.get(0));
    double valueBytes =
        (double) chunk.getTotalUncompressedSize() / Math.max(1, chunk.getValueCount());
    double distinct = 0;
    if (!type.isIntegral()
        && chunk.getEncodingStats() != null
        && !chunk.getEncodingStats().hasNonDictionaryEncodedPages()) {
      var header = ColumnChunk.firstHeader(file, chunk);
      if (header.isSetDictionary_page_header()) {
        distinct = header.getDictionary_page_header().getNum_values();
        valueBytes = header.getUncompressed_page_size() / Math.max(1, distinct);
      }
    }
    return new Statistics.Column(
        least(bounds.stream().map(Bounds::min), Values::compare),
        least(bounds.stream().map(Bounds::max), DESCENDING),
        distinct,
        Long.BYTES + (type.layout() == Layout.BYTES ? valueBytes : 0));
  }

  private static @Nullable Object least(Stream<@Nullable Object> values, Comparator<Object> order) {
    return values.filter(Objects::nonNull).min(order).orElse(null);
  }
}
