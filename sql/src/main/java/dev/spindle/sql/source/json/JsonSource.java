package dev.spindle.sql.source.json;

import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.file.BatchWriter;
import dev.spindle.sql.source.line.BadRecords;
import dev.spindle.sql.source.line.LineFormat;
import dev.spindle.sql.source.line.LineInput;
import dev.spindle.sql.source.line.LineSource;
import dev.spindle.sql.source.line.LineWriter;
import dev.spindle.sql.text.JsonSyntax;
import dev.spindle.sql.text.JsonValueReader;
import dev.spindle.sql.text.JsonValueWriter;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** JSON objects, each a row. */
public final class JsonSource extends LineSource {
  @Override
  public String name() {
    return "json";
  }

  @Override
  protected LineFormat format(Options options, SourceContext context) {
    options.allowOnly("locale", "en-US", "en");
    options.allowOnly("inferTimestamp", "false");
    options.accept("samplingRatio", "inferSchema");
    boolean multiLine = options.flag("multiLine", false);
    Set<String> liberties = JsonSyntax.liberties(options::flag);
    TextFormats formats = options.textFormats(context);
    JsonInference inference =
        new JsonInference(
            options.flag("primitivesAsString", false),
            options.flag("prefersDecimal", false),
            options.flag("dropFieldIfAllNull", false));
    return new LineFormat() {
      @Override
      public boolean canSplit() {
        return !multiLine;
      }

      @Override
      public Bound bind(LineInput input, @Nullable List<Field> schema) {
        BadRecords bad = BadRecords.of(options, context.settings(), schema);
        JsonRecords.Rules rules = new JsonRecords.Rules(liberties, multiLine, bad);
        List<Field> fields = schema == null ? inference.fields(input, rules) : schema;
        var unused =
            new JsonValueReader(Type.struct(fields), formats); // Refuses what cannot be read.
        return new Bound(fields, columns -> JsonBatches.reader(rules, formats, fields, columns));
      }
    };
  }

  @Override
  protected BatchWriter.Factory writer(List<Field> fields, Options options, SourceContext context) {
    options.allowOnly("pretty", "false");
    options.allowOnly("writeNonAsciiCharacterAsCodePoint", "false");
    options.allowOnly("locale", "en-US", "en");
    boolean omitsNulls =
        options.flag("ignoreNullFields", context.settings().get(SourceSettings.JSON_OMITS_NULLS));
    TextFormats formats = options.textFormats(context);
    var unused =
        new JsonValueWriter(Type.struct(fields), formats, omitsNulls); // Refuses a wrong pattern.
    return LineWriter.factory(
        ".json", options, null, buffer -> new JsonRows(fields, formats, omitsNulls, buffer));
  }
}
