package dev.spindle.sql.source.csv;

import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.file.BatchWriter;
import dev.spindle.sql.source.file.Columns;
import dev.spindle.sql.source.line.BadRecords;
import dev.spindle.sql.source.line.LineFormat;
import dev.spindle.sql.source.line.LineInput;
import dev.spindle.sql.source.line.LineSource;
import dev.spindle.sql.source.line.LineWriter;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Separated values. */
public final class CsvSource extends LineSource {
  @Override
  public String name() {
    return "csv";
  }

  @Override
  protected LineFormat format(Options options, SourceContext context) {
    options.allowOnly("locale", "en-US", "en");
    options.allowOnly("unescapedQuoteHandling", "RAISE_ERROR");
    options.accept(
        "samplingRatio", "maxColumns", "maxCharsPerColumn", "inputBufferSize", "columnPruning");
    Dialect dialect = Dialect.of(options);
    CsvValues values = new CsvValues(options, context);
    return new LineFormat() {
      @Override
      public boolean canSplit() {
        return dialect.lineBreaks() != Dialect.LineBreaks.ALLOWED;
      }

      @Override
      public Bound bind(LineInput input, @Nullable List<Field> schema) throws IOException {
        BadRecords bad = BadRecords.of(options, context.settings(), schema);
        boolean infers = options.flag("inferSchema", false);
        boolean prefersDate = options.flag("preferDate", true);
        List<String> given =
            schema == null
                ? null
                : Field.names(schema).stream().filter(name -> !name.equals(bad.column())).toList();
        Arrangement arrangement = Arrangement.find(input, dialect, given, options);
        List<Field> fields =
            schema != null
                ? schema
                : CsvInference.fields(
                    input, arrangement, values, bad, infers ? values.guesser(prefersDate) : null);
        requireFlat(fields);
        List<ValueParser> parsers =
            fields.stream().map(field -> values.parser(field.type())).toList();
        // In a schema that was found in the files, a column of that name is one like any other.
        BadRecords policy = schema != null ? bad : new BadRecords(bad.mode(), "");
        return new Bound(
            fields,
            columns -> CsvBatches.reader(arrangement, values, policy, fields, parsers, columns));
      }
    };
  }

  @Override
  protected BatchWriter.Factory writer(List<Field> fields, Options options, SourceContext context) {
    options.allowOnly("locale", "en-US", "en");
    options.accept("multiLine", "inferSchema");
    requireFlat(fields);
    CsvWriter writer = new CsvWriter(fields, options, context);
    return LineWriter.factory(
        "." + options.findMatching("extension", "\\p{Alpha}+", "letters").orElse("csv"),
        options,
        options.flag("header", false) ? writer.header(Field.names(fields)) : null,
        buffer -> (columns, row) -> writer.write(columns, row, buffer));
  }

  private static void requireFlat(List<Field> fields) {
    Columns.requireTypes(
        fields,
        type -> type.layout() != Layout.NESTED,
        "CSV",
        "Use Parquet or JSON, or hold it as a string with to_json.");
  }
}
