package dev.spindle.sql.function.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.NestedVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values as a cast to string does. */
public final class Formatters {
  private Formatters() {}

  public static ValueFormatter of(Type type, ZoneId zone) {
    return create(type, zone, false);
  }

  /** Writes a date or a timestamp by a pattern such as {@code dd/MM/yyyy}. */
  public static ValueFormatter of(Type type, ZoneId zoneId, String datetimePattern) {
    DatePattern pattern = new DatePattern(datetimePattern, false);
    Zone zone = Zone.of(type, zoneId);
    long unit = type.kind() == Kind.DATE ? Dates.DAY : 1;
    return (values, row, out) ->
        pattern.write(Math.multiplyExact(number(values, row), unit), zone, out);
  }

  /** As a table on the screen has them: binary in hexadecimal, and nulls in capitals. */
  public static ValueFormatter forShow(Type type, ZoneId zone) {
    return create(type, zone, true);
  }

  /** The text of one value, for a message. */
  public static String text(Type type, ZoneId zone, Vector values, int row) {
    ByteOutput out = new ByteOutput(0);
    forShow(type, zone).write(values, row, out);
    return new String(out.array(), 0, out.size(), UTF_8);
  }

  private static ValueFormatter create(Type type, ZoneId zoneId, boolean shown) {
    if (shown && type.kind() == Kind.BINARY) {
      return (values, row, out) ->
          Utf8.write(
              "["
                  + HexFormat.ofDelimiter(" ")
                      .withUpperCase()
                      .formatHex((byte[]) requireNonNull(values.get(row)))
                  + "]",
              out);
    }
    Zone zone = Zone.of(type, zoneId);
    int scale = type.scale();
    return switch (type.kind()) {
      case BOOLEAN ->
          (values, row, out) -> Utf8.write(number(values, row) == 0 ? "false" : "true", out);
      case NULL, BYTE, SHORT, INT, LONG ->
          (values, row, out) -> NumberText.writeInteger(number(values, row), out);
      case FLOAT ->
          (values, row, out) ->
              Utf8.write(Float.toString((float) ((DoubleVector) values).values()[row]), out);
      case DOUBLE ->
          (values, row, out) -> NumberText.writeDouble(((DoubleVector) values).values()[row], out);
      case DECIMAL -> (values, row, out) -> NumberText.writeDecimal(values, row, scale, out);
      case STRING, BINARY ->
          (values, row, out) -> {
            BytesVector bytes = (BytesVector) values;
            out.write(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
          };
      case DATE -> (values, row, out) -> writeDate(number(values, row), out);
      case TIMESTAMP, TIMESTAMP_NTZ ->
          (values, row, out) -> {
            long local = zone.toLocal(number(values, row));
            writeDate(Dates.dayOf(local), out);
            writeTime(Math.floorMod(local, Dates.DAY), out);
          };
      case YEAR_MONTH_INTERVAL ->
          (values, row, out) -> {
            long months = number(values, row);
            Utf8.write(
                "INTERVAL '"
                    + (months < 0 ? "-" : "")
                    + Math.abs(months / 12)
                    + "-"
                    + Math.abs(months % 12)
                    + "' YEAR TO MONTH",
                out);
          };
      case DAY_TIME_INTERVAL ->
          (values, row, out) -> {
            long micros = number(values, row);
            Utf8.write("INTERVAL '" + (micros < 0 ? "-" : "") + Math.abs(micros / Dates.DAY), out);
            writeTime(Math.abs(micros % Dates.DAY), out);
            Utf8.write("' DAY TO SECOND", out);
          };
      case ARRAY, MAP, STRUCT -> nested(type, zoneId, shown);
    };
  }

  private static ValueFormatter nested(Type type, ZoneId zone, boolean shown) {
    List<ValueFormatter> formatters =
        type.fields().stream().map(field -> create(field.type(), zone, shown)).toList();
    Kind kind = type.kind();
    return (values, row, out) -> {
      @Nullable Object[] parts = ((NestedVector) values).parts(row);
      out.writeByte(kind == Kind.ARRAY ? '[' : '{');
      for (int i = 0; i < parts.length; i++) {
        if (i > 0) {
          Utf8.write(kind == Kind.MAP && i % 2 == 1 ? " -> " : ", ", out);
        }
        int field = i % formatters.size();
        if (parts[i] == null) {
          Utf8.write(shown ? "NULL" : "null", out);
        } else {
          VectorBuilder part = VectorBuilder.of(type.part(field).layout(), 1);
          part.add(parts[i]);
          formatters.get(field).write(part.build(), 0, out);
        }
      }
      out.writeByte(kind == Kind.ARRAY ? ']' : '}');
    };
  }

  private static long number(Vector values, int row) {
    return ((LongVector) values).values()[row];
  }

  private static void writeDate(long day, ByteOutput out) {
    LocalDate date = LocalDate.ofEpochDay(day);
    if (date.getYear() < 0 || date.getYear() > 9999) {
      out.writeByte(date.getYear() < 0 ? '-' : '+');
    }
    NumberText.writeDigits(Math.abs(date.getYear()), 4, out);
    writeField('-', date.getMonthValue(), out);
    writeField('-', date.getDayOfMonth(), out);
  }

  private static void writeTime(long time, ByteOutput out) {
    writeField(' ', time / Dates.HOUR, out);
    writeField(':', time / Dates.MINUTE % 60, out);
    writeField(':', time / Dates.SECOND % 60, out);
    if (time % Dates.SECOND != 0) {
      NumberText.writeFraction(time % Dates.SECOND, out);
    }
  }

  private static void writeField(char before, long value, ByteOutput out) {
    out.writeByte(before);
    NumberText.writeDigits(value, 2, out);
  }
}
