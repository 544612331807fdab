package dev.spindle.sql.source.parquet;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.input.Parallel;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.file.Columns;
import dev.spindle.sql.source.file.DataFile;
import dev.spindle.sql.source.file.FileContents;
import dev.spindle.sql.source.file.FileSet;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** What the driver learns of a table from its footers. */
final class ParquetContents implements FileContents {
  private static final int SAMPLED_FOOTERS = 8;

  private final FileSet set;
  private final OldCalendar calendar;
  private final List<Field> fields;

  ParquetContents(FileSet set, @Nullable List<Field> schema, boolean merges, OldCalendar calendar)
      throws IOException {
    this.calendar = calendar;
    this.set = set;
    fields = schema != null ? schema : merges ? mergedFields() : firstFields();
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public boolean canSplit(FileStatus file) {
    return true;
  }

  @Override
  public Statistics statistics() throws IOException {
    List<DataFile> files = set.files();
    int count = Math.min(files.size(), SAMPLED_FOOTERS);
    // With the first and the last, which hold the extremes of a sorted table.
    List<FileStatus> sample =
        IntStream.range(0, count)
            .mapToObj(
                index ->
                    files
                        .get((int) (index * (files.size() - 1L) / Math.max(1, count - 1)))
                        .status())
            .toList();
    double scale =
        (double) set.bytes() / Math.max(1, sample.stream().mapToLong(FileStatus::getLen).sum());
    try (Parallel parallel = new Parallel(set.shared().readOnly())) {
      List<FooterStatistics> parts =
          parallel.map(
              sample,
              file -> FooterStatistics.read(file, fields, set.shared().readOnly(), calendar));
      return FooterStatistics.combine(parts, fields, scale);
    }
  }

  @Override
  public Opener scan(int[] columns, List<Expression> filters) {
    SharedConfiguration shared = set.shared();
    ParquetReader.Scan scan =
        new ParquetReader.Scan(
            fields,
            Arrays.stream(columns).mapToObj(fields::get).toList(),
            RowGroupFilter.of(Logic.and(filters)),
            calendar,
            set.errors().ignoresCorrupt());
    return (part, task) -> new ParquetReader(part, shared.readOnly(), scan, task);
  }

  private List<Field> firstFields() throws IOException {
    for (DataFile file : set.files()) {
      Optional<Type> found = columnsOf(file);
      if (found.isPresent()) {
        return found.get().fields();
      }
    }
    throw set.lacksSchema("Parquet");
  }

  private List<Field> mergedFields() throws IOException {
    List<Optional<Type>> all;
    try (Parallel parallel = new Parallel(set.shared().readOnly())) {
      all = parallel.map(set.files(), this::columnsOf);
    }
    Type merged = Type.NULL;
    for (int index = 0; index < all.size(); index++) {
      merged = merge(merged, all.get(index).orElse(Type.NULL), "", set.files().get(index));
    }
    if (merged.equals(Type.NULL)) {
      throw set.lacksSchema("Parquet");
    }
    return merged.fields();
  }

  private Optional<Type> columnsOf(DataFile file) throws IOException {
    FileStatus status = file.status();
    try (ParquetFile opened =
        new ParquetFile(status.getPath(), status.getLen(), set.shared().readOnly())) {
      ParquetMetadata footer = opened.footer(0, 0);
      Settings settings = set.context().settings();
      Type stored =
          new ParquetTypes(
                  opened.name(),
                  settings.get(SourceSettings.PARQUET_BINARY_AS_STRING),
                  settings.get(SourceSettings.PARQUET_INFERS_NTZ))
              .struct(footer.getFileMetaData().getSchema());
      return Optional.of(
          SparkSchema.refine(
              stored, footer.getFileMetaData().getKeyValueMetaData(), opened.name()));
    } catch (IOException e) {
      set.errors().skipOrThrow(e, status.getPath());
      return Optional.empty();
    }
  }

  private static Type merge(Type earlier, Type later, String column, DataFile file) {
    if (earlier.equals(later) || later.equals(Type.NULL)) {
      return earlier;
    } else if (earlier.equals(Type.NULL)) {
      return later;
    } else if (earlier.kind() == Kind.DECIMAL
        && later.kind() == Kind.DECIMAL
        && earlier.scale() == later.scale()) {
      return earlier.precision() > later.precision() ? earlier : later;
    } else if (earlier.kind() != later.kind() || earlier.layout() != Layout.NESTED) {
      throw new AnalysisFailure(
          "Cannot merge the schemas: `%s` is %s in %s, but %s in the files before it. Give a schema with a type that holds both, or read them apart."
              .formatted(column, later, file.status().getPath(), earlier));
    }
    List<Field> parts = new ArrayList<>(earlier.fields());
    for (Field part : later.fields()) {
      int index = Columns.indexOf(Field.names(parts), part.name());
      if (index < 0) {
        parts.add(part);
      } else {
        Field known = parts.get(index);
        String path = column.isEmpty() ? known.name() : column + "." + known.name();
        parts.set(
            index,
            new Field(
                known.name(), merge(known.type(), part.type(), path, file), known.nullable()));
      }
    }
    return new Type(earlier.kind(), 0, 0, parts);
  }
}
