package dev.spindle.sql.source.file;

import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Parsers;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.LongBuilder;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest type that holds some texts. */
public final class TypeGuesser implements Serializable {
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;
  private static final List<String> UNUSUAL_REALS =
      List.of("NaN", "Inf", "-Inf", "Infinity", "-Infinity", "+Infinity");

  private final Map<Type, ValueParser> others;
  private transient @Nullable LongBuilder scratch;

  /** Numbers come first, and then the other types in the map's order. */
  public TypeGuesser(Map<Type, ValueParser> others) {
    this.others = others;
  }

  static TypeGuesser forFolders(ZoneId zone) {
    Map<Type, ValueParser> times = new LinkedHashMap<>();
    times.put(Type.DATE, Parsers.of(Type.DATE, zone, "yyyy-MM-dd"));
    times.put(Type.TIMESTAMP, Parsers.of(Type.TIMESTAMP, zone, "yyyy-MM-dd HH:mm:ss[.SSSSSS]"));
    return new TypeGuesser(times);
  }

  /** The narrowest type for values of both, which is string if there is no other. */
  public static Type common(Type first, Type second) {
    if (first.equals(second) || second.kind() == Kind.NULL) {
      return first;
    } else if (first.kind() == Kind.NULL) {
      return second;
    } else if (first.isNumeric() && second.isNumeric()) {
      return commonNumber(first, second);
    } else if (isTime(first) && isTime(second)) {
      return first.kind() == Kind.DATE
          ? second
          : second.kind() == Kind.DATE ? first : Type.TIMESTAMP;
    }
    return Type.STRING;
  }

  /** The type for one more text and for those before it, which had the type {@code known}. */
  public Type widen(Type known, byte[] data, int start, int length) {
    if (known.kind() == Kind.STRING) {
      return known;
    }
    ValueParser same = known.isNumeric() ? null : others.get(known);
    if (same != null && parses(same, data, start, length)) {
      return known;
    }
    Type own = numberType(data, start, start + length);
    if (own == null) {
      own = otherType(data, start, length);
    }
    return own.kind() == known.kind() && own.kind() != Kind.DECIMAL ? known : common(known, own);
  }

  /** The first of the types other than numbers that holds the text, or else string. */
  private Type otherType(byte[] data, int start, int length) {
    for (Map.Entry<Type, ValueParser> other : others.entrySet()) {
      if (parses(other.getValue(), data, start, length)) {
        return other.getKey();
      }
    }
    return Type.STRING;
  }

  private boolean parses(ValueParser parser, byte[] data, int start, int length) {
    if (scratch == null || scratch.size() == Batch.ROWS) {
      scratch = new LongBuilder(Batch.ROWS);
    }
    return parser.parse(data, start, length, scratch);
  }

  private static @Nullable Type numberType(byte[] data, int start, int end) {
    int from = start;
    int to = end;
    while (from < to && data[from] == ' ') {
      from++;
    }
    while (from < to && data[to - 1] == ' ') {
      to--;
    }
    int firstDigit = skipSign(data, from, to);
    int at = skipDigits(data, firstDigit, to);
    int digits = at - firstDigit;
    if (digits > 0 && at == end && from == start) {
      return digits <= INT_DIGITS ? Type.INT : integerType(data, from, to, digits);
    }
    if (at < to && data[at] == '.') {
      int point = at;
      at = skipDigits(data, point + 1, to);
      digits += at - point - 1;
    }
    if (digits == 0) {
      return UNUSUAL_REALS.contains(new String(data, from, to - from, StandardCharsets.UTF_8))
          ? Type.DOUBLE
          : null;
    }
    if (at < to && (data[at] == 'e' || data[at] == 'E')) {
      int exponent = skipSign(data, at + 1, to);
      at = skipDigits(data, exponent, to);
      return at == to && at > exponent ? Type.DOUBLE : null;
    }
    return at == to ? Type.DOUBLE : null;
  }

  private static Type integerType(byte[] data, int from, int to, int digits) {
    if (digits > INT_DIGITS + 1 && digits <= LONG_DIGITS && data[to - digits] != '0') {
      return Type.LONG;
    }
    BigInteger value = new BigInteger(new String(data, from, to - from, StandardCharsets.US_ASCII));
    if (value.bitLength() < Long.SIZE) {
      return value.bitLength() < Integer.SIZE ? Type.INT : Type.LONG;
    }
    int precision = new BigDecimal(value).precision();
    return precision <= Type.MAX_PRECISION ? Type.decimal(precision, 0) : Type.DOUBLE;
  }

  private static Type commonNumber(Type first, Type second) {
    if (first.kind() == Kind.DOUBLE || second.kind() == Kind.DOUBLE) {
      return Type.DOUBLE;
    } else if (first.isIntegral() && second.isIntegral()) {
      return Type.LONG;
    }
    Type left = first.isIntegral() ? Decimals.holding(first) : first;
    Type right = second.isIntegral() ? Decimals.holding(second) : second;
    int scale = Math.max(left.scale(), right.scale());
    int precision =
        scale + Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    return precision <= Type.MAX_PRECISION ? Type.decimal(precision, scale) : Type.DOUBLE;
  }

  private static boolean isTime(Type type) {
    return type.kind() == Kind.DATE
        || type.kind() == Kind.TIMESTAMP
        || type.kind() == Kind.TIMESTAMP_NTZ;
  }

  private static int skipSign(byte[] data, int at, int end) {
    return at < end && (data[at] == '-' || data[at] == '+') ? at + 1 : at;
  }

  private static int skipDigits(byte[] data, int from, int end) {
    int at = from;
    while (at < end && data[at] >= '0' && data[at] <= '9') {
      at++;
    }
    return at;
  }
}
