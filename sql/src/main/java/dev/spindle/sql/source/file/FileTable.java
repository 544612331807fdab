package dev.spindle.sql.source.file;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import dev.spindle.sql.table.RddTable;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.table.StoredTable;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Values;
import dev.spindle.sql.vector.Vector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** The columns of some files, and then those that only their folders name. */
final class FileTable implements StoredTable {
  private static final Logger LOG = LogManager.getLogger(FileTable.class);

  private final String format;
  private final FileSet set;
  private final FileContents contents;
  private final List<Field> fields;

  /** For each column, its position among the partition columns, or -1 if the files hold it. */
  private final int[] inFolders;

  private volatile @Nullable Statistics statistics;

  FileTable(String format, FileSet set, FileContents contents) {
    this.format = format;
    this.set = set;
    this.contents = contents;
    List<Field> all = new ArrayList<>(contents.fields());
    List<String> stored = Field.names(all);
    for (Field field : set.partitionFields()) {
      int shadowed = Columns.indexOf(stored, field.name());
      if (shadowed < 0) {
        all.add(field);
      } else {
        all.set(shadowed, field);
      }
    }
    fields = List.copyOf(all);
    inFolders = fields.stream().mapToInt(set.partitionFields()::indexOf).toArray();
  }

  @Override
  public String describe() {
    return format + " " + set.describe();
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<String> files() {
    return set.files().stream().map(FileTable::uri).toList();
  }

  /** A file's name is one more partition column, so a filter on it passes over files. */
  @Override
  public Table withFileNames() {
    List<Field> named = new ArrayList<>(set.partitionFields());
    named.add(new Field(FILE_NAME, Type.STRING, false));
    List<DataFile> files = new ArrayList<>();
    for (DataFile file : set.files()) {
      List<@Nullable Object> values = new ArrayList<>(file.partition());
      values.add(uri(file).getBytes(StandardCharsets.UTF_8));
      files.add(new DataFile(file.status(), values));
    }
    return new FileTable(
        format,
        new FileSet(set.context(), set.shared(), set.errors(), set.paths(), named, files),
        contents);
  }

  /** A local file's has an empty authority, as in Spark. */
  private static String uri(DataFile file) {
    return file.status().getPath().toUri().toString().replaceFirst("^file:/(?!/)", "file:///");
  }

  @Override
  public Statistics statistics() {
    Statistics known = statistics;
    if (known == null) {
      Statistics stored = storedStatistics();
      List<Statistics.Column> columns = new ArrayList<>();
      for (int column = 0; column < fields.size(); column++) {
        columns.add(
            inFolders[column] < 0 ? stored.columns().get(column) : folderStatistics(column));
      }
      known = new Statistics(stored.rows(), columns);
      statistics = known;
    }
    return known;
  }

  @Override
  public RDD<Batch> scan(int[] columns, List<Expression> filters, Driver driver) {
    int[] stored =
        Arrays.stream(columns).filter(column -> inFolders[column] < 0).distinct().toArray();
    FileContents.Opener opener = contents.scan(stored, within(filters, false));
    RDD<Batch> rdd =
        new SourceRDD<>(
            driver.lineage(),
            new FileScan<>(
                set,
                prune(within(filters, true)),
                contents::canSplit,
                opener,
                completion(columns, stored)));
    rdd.setName(describe());
    return rdd;
  }

  private Statistics storedStatistics() {
    try {
      return contents.statistics();
    } catch (IOException e) {
      LOG.debug("No statistics for {}; the scan will report the cause", describe(), e);
      return Statistics.ofRows(RddTable.UNKNOWN_ROWS, contents.fields());
    }
  }

  private Statistics.Column folderStatistics(int column) {
    TreeSet<Object> values = new TreeSet<>(Values::compare);
    set.files().stream()
        .map(file -> file.partition().get(inFolders[column]))
        .filter(Objects::nonNull)
        .forEach(values::add);
    Statistics.Column unknown = Statistics.Column.unknown(fields.get(column).type());
    return values.isEmpty()
        ? unknown
        : new Statistics.Column(values.first(), values.last(), values.size(), unknown.bytes());
  }

  /**
   * The conditions that follow from the filters and read only partition columns, or only others.
   */
  private List<Expression> within(List<Expression> filters, boolean folders) {
    return filters.stream()
        .flatMap(filter -> Logic.conjuncts(weaken(filter, folders)).stream())
        .toList();
  }

  private Expression weaken(Expression condition, boolean folders) {
    if (condition.deterministic()
        && condition.columns().stream().allMatch(column -> (inFolders[column] >= 0) == folders)) {
      return condition;
    }
    if (condition instanceof Call call
        && (call.name().equals(Logic.AND) || call.name().equals(Logic.OR))) {
      List<Expression> parts =
          call.arguments().stream().map(part -> weaken(part, folders)).toList();
      if (call.name().equals(Logic.AND)) {
        return Logic.and(parts);
      }
      return parts.contains(Literal.TRUE) ? Literal.TRUE : Logic.or(parts);
    }
    return Literal.TRUE;
  }

  private List<DataFile> prune(List<Expression> conditions) {
    List<DataFile> files = set.files();
    for (Expression condition : conditions) {
      BatchBuilder values = new BatchBuilder(Field.types(set.partitionFields()), files.size());
      files.forEach(file -> values.addRow(file.partition().toArray()));
      try {
        int[] kept = new int[files.size()];
        Vector holds = condition.moveColumns(column -> inFolders[column]).evaluate(values.build());
        files =
            Arrays.stream(kept, 0, Rows.whereTrue(holds, files.size(), kept))
                .mapToObj(files::get)
                .toList();
      } catch (RuntimeException e) {
        // The query itself fails so only if such a folder has a row that gets this far.
        LOG.debug("Cannot pass over folders by {}", condition, e);
      }
    }
    return files;
  }

  private FileScan.Completion<Batch> completion(int[] columns, int[] stored) {
    List<Integer> read = Arrays.stream(stored).boxed().toList();
    int[] inFile = Arrays.stream(columns).map(read::indexOf).toArray();
    int[] inFolder = Arrays.stream(columns).map(column -> inFolders[column]).toArray();
    Layout[] layouts =
        Arrays.stream(columns)
            .mapToObj(column -> fields.get(column).type().layout())
            .toArray(Layout[]::new);
    return (batches, partition) ->
        batches.map(
            batch ->
                Batch.lazy(
                    inFile.length,
                    batch.size(),
                    column ->
                        inFile[column] >= 0
                            ? batch.column(inFile[column])
                            : Vector.constant(
                                layouts[column], partition.get(inFolder[column]), batch.size())));
  }
}
