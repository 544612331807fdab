package dev.spindle.sql.source.line;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.vector.Batch;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a malformed record.
 *
 * @param column the name of the column, if the schema has it, that takes such a record's text
 */
public record BadRecords(Mode mode, String column) implements Serializable {
  /** The values of the option {@code mode}. */
  public enum Mode {
    FAILFAST,
    PERMISSIVE,
    DROPMALFORMED
  }

  /** A schema with a column for malformed records asks for them as much as the option does. */
  public static BadRecords of(Options options, Settings settings, @Nullable List<Field> schema) {
    options.refuse("badRecordsPath", "rescuedDataColumn", "singleVariantColumn");
    String column =
        options
            .find("columnNameOfCorruptRecord")
            .orElseGet(() -> settings.get(SourceSettings.CORRUPT_RECORD_COLUMN));
    int position = schema == null ? -1 : Field.names(schema).indexOf(column);
    if (schema != null && position >= 0 && schema.get(position).type().kind() != Kind.STRING) {
      throw new AnalysisFailure(
          "The column `%s` takes the text of malformed records, and so must be a string."
              .formatted(column));
    }
    Mode mode =
        options
            .find("mode", SettingType.oneOf("failfast", "permissive", "dropmalformed"))
            .map(name -> Mode.valueOf(name.toUpperCase(Locale.ROOT)))
            .orElse(position >= 0 ? Mode.PERMISSIVE : Mode.FAILFAST);
    return new BadRecords(mode, column);
  }

  /** The position of the column for malformed records, or -1. */
  public int columnIn(List<Field> fields) {
    return Field.names(fields).indexOf(column);
  }

  /**
   * The columns to parse for a scan of some. Which rows are dropped or marked must not depend on
   * the columns that a query uses.
   */
  public int[] toParse(List<Field> fields, int[] wanted) {
    int marks = columnIn(fields);
    boolean needsAll =
        mode == Mode.DROPMALFORMED || Arrays.stream(wanted).anyMatch(position -> position == marks);
    return needsAll ? IntStream.range(0, fields.size()).toArray() : wanted;
  }

  /** Makes the wanted columns of those that {@link #toParse} named. */
  public Cursor<Batch> project(Cursor<Batch> parsed, int[] columns, int[] wanted) {
    return Arrays.equals(columns, wanted) ? parsed : parsed.map(batch -> batch.project(wanted));
  }

  /** Returns whether to keep a malformed record, if it does not fail the query. */
  public boolean keeps(Lines lines, long line, String problem) throws IOException {
    if (mode == Mode.FAILFAST) {
      throw new SpindleException(
          "Cannot read %s. %s To go on with nulls or without such records, set the option mode to PERMISSIVE or DROPMALFORMED."
              .formatted(lines.describe(line), problem));
    }
    return mode == Mode.PERMISSIVE;
  }
}
