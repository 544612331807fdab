package dev.spindle.sql.schema;

import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.*;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Reads types and lists of fields as SQL writes them. */
public final class DdlParser {
  private static final int MAX_DEPTH = 200;

  private final String text;
  private int at;
  private int depth;

  private DdlParser(String text) {
    this.text = text;
  }

  public static DataType type(String text) {
    DdlParser parser = new DdlParser(text);
    return parser.ended(parser.readType());
  }

  public static StructType schema(String text) {
    DdlParser parser = new DdlParser(text);
    boolean wrapped = parser.accept("struct") && parser.accept("<");
    parser.at = 0;
    return parser.ended(wrapped ? (StructType) parser.readType() : parser.readFields());
  }

  public static DataType typeOrSchema(String text) {
    try {
      return type(text);
    } catch (AnalysisFailure notAType) {
      try {
        return schema(text);
      } catch (AnalysisFailure notASchema) {
        throw text.strip().matches("(?s)(\\w+|`.*`)[\\s:]+\\w.*") ? notASchema : notAType;
      }
    }
  }

  private <T> T ended(T result) {
    skipSpace();
    if (at < text.length()) {
      throw expected("the end");
    }
    return result;
  }

  private StructType readFields() {
    List<StructField> fields = new ArrayList<>();
    do {
      String name = readName("a column's name");
      accept(":");
      DataType type = readType();
      boolean nullable = !accept("not");
      if (!nullable) {
        expect("null");
      }
      StructField field = new StructField(name, type, nullable, Metadata.empty());
      fields.add(accept("comment") ? field.withComment(readString()) : field);
    } while (accept(","));
    return new StructType(fields.toArray(new StructField[0]));
  }

  private DataType readType() {
    if (++depth > MAX_DEPTH) {
      throw new AnalysisFailure("A type can be nested at most " + MAX_DEPTH + " deep.");
    }
    skipSpace();
    int start = at;
    DataType type =
        switch (readName("a type").toLowerCase(Locale.ROOT)) {
          case "void" -> DataTypes.NullType;
          case "boolean" -> DataTypes.BooleanType;
          case "tinyint", "byte" -> DataTypes.ByteType;
          case "smallint", "short" -> DataTypes.ShortType;
          case "int", "integer" -> DataTypes.IntegerType;
          case "bigint", "long" -> DataTypes.LongType;
          case "float", "real" -> DataTypes.FloatType;
          case "double" -> DataTypes.DoubleType;
          case "string" -> DataTypes.StringType;
          case "binary" -> DataTypes.BinaryType;
          case "date" -> DataTypes.DateType;
          case "timestamp", "timestamp_ltz" -> DataTypes.TimestampType;
          case "timestamp_ntz" -> DataTypes.TimestampNTZType;
          case "char", "character", "varchar" -> readBoundedString();
          case "decimal", "dec", "numeric" -> readDecimal();
          case "interval" -> readInterval();
          case "array" -> {
            expect("<");
            yield closed(new ArrayType(readType(), true));
          }
          case "map" -> {
            expect("<");
            DataType key = readType();
            expect(",");
            yield closed(new MapType(key, readType(), true));
          }
          case "struct" -> {
            expect("<");
            yield accept(">") ? new StructType() : closed(readFields());
          }
          default -> {
            at = start;
            throw expected(
                "a supported type, such as int, bigint, double, decimal(10,2), string, date or timestamp");
          }
        };
    depth--;
    return type;
  }

  private DataType closed(DataType type) {
    expect(">");
    return type;
  }

  /** Outside a table's definition, the length means nothing. */
  private DataType readBoundedString() {
    expect("(");
    readNumber();
    expect(")");
    return DataTypes.StringType;
  }

  private DataType readDecimal() {
    if (!accept("(")) {
      return DecimalType.USER_DEFAULT();
    }
    int precision = readNumber();
    int scale = accept(",") ? readNumber() : 0;
    expect(")");
    return new DecimalType(precision, scale);
  }

  private DataType readInterval() {
    if (accept("year") && accept("to") && accept("month")) {
      return DataTypes.createYearMonthIntervalType();
    } else if (accept("day") && accept("to") && accept("second")) {
      return DataTypes.createDayTimeIntervalType();
    }
    throw expected("YEAR TO MONTH or DAY TO SECOND");
  }

  private int readNumber() {
    String digits = readName("a number");
    if (!digits.matches("[0-9]{1,9}")) {
      at -= digits.length();
      throw expected("a number");
    }
    return Integer.parseInt(digits);
  }

  private String readName(String what) {
    if (accept("`")) {
      return readUntil('`');
    }
    int start = at;
    while (isWordAt(at)) {
      at++;
    }
    if (at == start) {
      throw expected(what);
    }
    return text.substring(start, at);
  }

  private String readString() {
    if (accept("\"")) {
      return readUntil('"');
    }
    expect("'");
    return readUntil('\'');
  }

  private String readUntil(char quote) {
    StringBuilder content = new StringBuilder();
    while (at < text.length()) {
      char next = text.charAt(at++);
      boolean escapes =
          at < text.length()
              && (next == quote ? text.charAt(at) == quote : next == '\\' && quote != '`');
      if (next == quote && !escapes) {
        return content.toString();
      }
      content.append(escapes ? text.charAt(at++) : next);
    }
    throw expected("a closing " + quote);
  }

  private boolean accept(String token) {
    skipSpace();
    int end = at + token.length();
    if (!text.regionMatches(true, at, token, 0, token.length())
        || (isWordAt(at) && isWordAt(end))) {
      return false;
    }
    at = end;
    return true;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  private boolean isWordAt(int index) {
    return index < text.length()
        && (Character.isLetterOrDigit(text.charAt(index)) || text.charAt(index) == '_');
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private AnalysisFailure expected(String what) {
    return new AnalysisFailure(
        "Cannot read \"%s\": expected %s at character %d.".formatted(text, what, at + 1));
  }
}
