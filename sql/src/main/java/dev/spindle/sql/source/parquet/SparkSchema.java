package dev.spindle.sql.source.parquet;

import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.source.file.Columns;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.util.List;
import java.util.Map;

/**
 * The schema that Spark keeps in a footer. It says more than Parquet's own only of intervals, which
 * are stored as plain integers.
 */
final class SparkSchema {
  static final String KEY = "org.apache.spark.sql.parquet.row.metadata";

  private SparkSchema() {}

  static Type refine(Type stored, Map<String, String> metadata, String file) {
    String json = metadata.getOrDefault(KEY, "");
    if (!json.matches("(?s).*[tT]ype\":\"interval .*")) {
      return stored;
    }
    try {
      return Type.struct(Columns.nullable(Schemas.fromJson(json)));
    } catch (IllegalArgumentException e) {
      throw new AnalysisFailure(
          "Cannot use the schema that Spark stored in %s (%s). Give a schema."
              .formatted(file, e.getMessage()));
    }
  }

  static String describe(List<Field> fields) {
    return Schemas.toJson(Columns.nullable(fields));
  }
}
