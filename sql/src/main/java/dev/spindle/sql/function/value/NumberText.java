package dev.spindle.sql.function.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.DoubleBuilder;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import dev.spindle.sql.vector.WideVector;
import java.math.BigDecimal;
import java.util.Locale;

/** Reads and writes numbers in decimal digits. */
final class NumberText {
  /** Every number of this many digits is exact as a double. */
  private static final int EXACT_DIGITS = 15;

  private static final int QUICK_SCALE = 6;

  private NumberText() {}

  static boolean parseInteger(byte[] data, int from, int to, long max, LongBuilder out) {
    int at = Utf8.trimStart(data, from, to);
    int end = Utf8.trimEnd(data, at, to);
    boolean negative = at < end && data[at] == '-';
    at += negative || (at < end && data[at] == '+') ? 1 : 0;
    if (at == end) {
      return false;
    }
    // Counts downwards, where there is room for the least long.
    long negated = 0;
    for (; at < end; at++) {
      int digit = data[at] - '0';
      if (digit < 0 || digit > 9 || negated < Long.MIN_VALUE / 10) {
        return false;
      }
      negated = negated * 10 - digit;
      if (negated > 0) {
        return false;
      }
    }
    if (negated < (negative ? ~max : -max)) {
      return false;
    }
    out.addLong(negative ? negated : -negated);
    return true;
  }

  static boolean parseReal(byte[] data, int from, int to, boolean single, DoubleBuilder out) {
    long plain = single ? -1 : scanPlain(data, from, to, EXACT_DIGITS);
    if (plain >= 0) {
      double value = (double) plain / (double) Decimals.powerOfTen(scaleOf(data, from, to));
      out.addDouble(data[from] == '-' ? -value : value);
      return true;
    }
    String text = new String(data, from, to - from, UTF_8).trim();
    switch (text.toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> out.addDouble(Double.POSITIVE_INFINITY);
      case "-inf", "-infinity" -> out.addDouble(Double.NEGATIVE_INFINITY);
      case "nan" -> out.addDouble(Double.NaN);
      default -> {
        if (!startsAsNumber(text)) {
          return false;
        }
        try {
          out.addDouble(
              single ? NumberInput.parseFloat(text, true) : NumberInput.parseDouble(text, true));
        } catch (NumberFormatException e) {
          return false;
        }
      }
    }
    return true;
  }

  static boolean parseDecimal(byte[] data, int from, int to, Type type, VectorBuilder out) {
    long plain = scanPlain(data, from, to, Type.MAX_LONG_PRECISION);
    int missing = plain < 0 ? -1 : type.scale() - scaleOf(data, from, to);
    if (missing >= 0
        && missing <= Type.MAX_LONG_PRECISION
        && Decimals.fits(plain, Math.min(type.precision(), Type.MAX_LONG_PRECISION) - missing)) {
      Decimals.add((data[from] == '-' ? -plain : plain) * Decimals.powerOfTen(missing), out);
      return true;
    }
    String text = new String(data, from, to - from, UTF_8).trim();
    try {
      return startsAsNumber(text) && Decimals.add(new BigDecimal(text), type, out);
    } catch (NumberFormatException e) {
      return false;
    }
  }

  static void writeInteger(long value, ByteOutput out) {
    if (value == Long.MIN_VALUE) {
      Utf8.write(Long.toString(value), out);
      return;
    }
    if (value < 0) {
      out.writeByte('-');
    }
    writeDigits(Math.abs(value), 1, out);
  }

  /** Writes a number that is not negative, with zeros before it up to the width. */
  static void writeDigits(long value, int width, ByteOutput out) {
    int count = width;
    while (count <= Type.MAX_LONG_PRECISION && value >= Decimals.powerOfTen(count)) {
      count++;
    }
    int start = out.claim(count);
    byte[] data = out.array();
    long rest = value;
    for (int at = start + count - 1; at >= start; at--) {
      long tens = rest / 10;
      data[at] = (byte) ('0' + rest - tens * 10);
      rest = tens;
    }
  }

  /** Writes a point and millionths, without their last zeros. */
  static void writeFraction(long millionths, ByteOutput out) {
    out.writeByte('.');
    writeDigits(millionths, QUICK_SCALE, out);
    int end = out.size();
    while (out.array()[end - 1] == '0' && out.array()[end - 2] != '.') {
      end--;
    }
    out.truncate(end);
  }

  static void writeDecimal(Vector values, int row, int scale, ByteOutput out) {
    long unscaled = Decimals.small(values)[row];
    if (scale > Type.MAX_LONG_PRECISION
        || unscaled == Long.MIN_VALUE
        || (values instanceof WideVector wide && !wide.isSmall(row))) {
      Utf8.write(Decimals.get(values, row, scale).toPlainString(), out);
      return;
    }
    if (unscaled < 0) {
      out.writeByte('-');
    }
    writeDigits(Math.abs(unscaled) / Decimals.powerOfTen(scale), 1, out);
    if (scale > 0) {
      out.writeByte('.');
      writeDigits(Math.abs(unscaled) % Decimals.powerOfTen(scale), scale, out);
    }
  }

  /** As {@link Double#toString} does, but without its cost for amounts and other short numbers. */
  static void writeDouble(double value, ByteOutput out) {
    double size = Math.abs(value);
    long millionths = Math.round(size * 1e6);
    if (size < 1e-3 || size >= 1e7 || (double) millionths / 1e6 != size) {
      Utf8.write(Double.toString(value), out);
      return;
    }
    if (value < 0) {
      out.writeByte('-');
    }
    writeDigits(millionths / 1_000_000, 1, out);
    writeFraction(millionths % 1_000_000, out);
  }

  /** The digits of text like {@code -12.50}, without sign or point, or -1 for any other text. */
  private static long scanPlain(byte[] data, int from, int to, int maxDigits) {
    long value = 0;
    int digits = 0;
    boolean pointSeen = false;
    for (int at = from < to && data[from] == '-' ? from + 1 : from; at < to; at++) {
      int digit = data[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (data[at] == '.' && !pointSeen) {
        pointSeen = true;
      } else {
        return -1;
      }
    }
    return digits == 0 || digits > maxDigits ? -1 : value;
  }

  private static int scaleOf(byte[] data, int from, int to) {
    for (int at = to - 1; at >= from; at--) {
      if (data[at] == '.') {
        return to - 1 - at;
      }
    }
    return 0;
  }

  /** Spares most text that is no number the cost of an exception. */
  private static boolean startsAsNumber(String text) {
    return !text.isEmpty()
        && (Character.isDigit(text.charAt(0)) || "+-.".indexOf(text.charAt(0)) >= 0);
  }
}
