package dev.spindle.sql.schema;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.types.StructType;

/**
 * The short form in which a serialized row carries its schema: DDL, unless that loses something.
 */
public final class SchemaText {
  private static final int MAX_KEPT = 256;
  private static final Map<String, StructType> READ = new ConcurrentHashMap<>();

  private SchemaText() {}

  public static String of(StructType schema) {
    String ddl = schema.toDDL();
    // A backslash may come from a comment, and not read back.
    return ddl.indexOf('\\') < 0 && read(ddl).equals(schema) ? ddl : schema.json();
  }

  public static StructType read(String text) {
    StructType known = READ.get(text);
    if (known == null) {
      known =
          text.isEmpty()
              ? new StructType()
              : text.startsWith("{") ? (StructType) SchemaJson.read(text) : DdlParser.schema(text);
      if (READ.size() >= MAX_KEPT) {
        READ.clear();
      }
      READ.put(text, known);
    }
    return known;
  }
}
