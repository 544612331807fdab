package dev.spindle.sql.source.parquet;

import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.file.BatchWriter;
import dev.spindle.sql.source.file.FileContents;
import dev.spindle.sql.source.file.FileSet;
import dev.spindle.sql.source.file.FileSource;
import dev.spindle.sql.type.Field;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parquet files. */
public final class ParquetSource extends FileSource {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  protected FileContents open(FileSet files, @Nullable List<Field> schema, Options options)
      throws IOException {
    Settings settings = files.context().settings();
    OldCalendar assumed =
        new OldCalendar(
            options
                .orSetting("datetimeRebaseMode", SourceSettings.PARQUET_DATE_CALENDAR, settings)
                .equals("legacy"),
            options
                .orSetting("int96RebaseMode", SourceSettings.PARQUET_INT96_CALENDAR, settings)
                .equals("legacy"),
            ZoneId.systemDefault());
    return new ParquetContents(
        files,
        schema,
        options.orSetting("mergeSchema", SourceSettings.PARQUET_MERGE_SCHEMA, settings),
        assumed);
  }

  @Override
  protected BatchWriter.Factory writer(List<Field> fields, Options options, SourceContext context) {
    Settings settings = context.settings();
    ParquetWriter.refuseEncryption(FileSet.hadoopWith(options, context));
    SettingType<String> codecs = SourceSettings.PARQUET_CODEC.type();
    String codec =
        options
            .find("compression", codecs)
            .orElseGet(
                () ->
                    options.orSetting(
                        "parquet.compression", SourceSettings.PARQUET_CODEC, settings));
    return ParquetWriter.factory(fields, codec, settings);
  }
}
