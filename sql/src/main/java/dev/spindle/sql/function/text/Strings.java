package dev.spindle.sql.function.text;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.nested.ArrayEdits;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BytesVector;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Functions that make new strings. */
public final class Strings {
  public static final String SIGNATURES =
      """
      upper ucase(string)
      lower lcase(string)
      initcap(string)
      concat ||(any*)
      concat_ws(string, string/array*)
      elt(int, string, string*)
      repeat(string, int)
      space(int)
      reverse(string/binary/array)
      lpad(string/binary, int, string=' ')
      rpad(string/binary, int, string=' ')
      replace(string, string, string='')
      translate(string, string, string)
      overlay(string/binary, string, int, int=-1)
      chr char(bigint)
      format_string printf(string, any*)
      format_number(NUMERIC, int/string)
      mask(STRING, string='X', string='x', string='n', string?)
      """;

  private static final int CASE_BIT = 'a' - 'A';

  private Strings() {}

  public static Expression bind(Invocation call) {
    if (call.count() > 0 && call.kind(0) == Kind.BINARY && !call.name().equals("concat")) {
      throw call.wrongTypes();
    }
    return switch (call.name()) {
      case "upper" -> text(call, (in, out) -> changeCase(in, 'a', out));
      case "lower" -> text(call, (in, out) -> changeCase(in, 'A', out));
      case "initcap" -> text(call, Strings::capitalize);
      case "concat" -> concat(call);
      case "concat_ws" -> concatWithSeparator(call);
      case "elt" ->
          call.returning(
              Type.STRING, true, Kernels.toObjectWithNulls(Type.STRING, Strings::chosen));
      case "repeat" -> text(call, (in, out) -> repeat(in, 0, in.number(1), out));
      case "space" -> call.mapping(Type.STRING, in -> " ".repeat(Math.max(in.integer(0), 0)));
      case "reverse" ->
          call.kind(0) == Kind.ARRAY
              ? ArrayEdits.bind(call)
              : call.mapping(Type.STRING, in -> new StringBuilder(in.text(0)).reverse().toString());
      case "lpad" -> text(call, (in, out) -> pad(in, true, out));
      case "rpad" -> text(call, (in, out) -> pad(in, false, out));
      case "replace" -> text(call, Strings::replace);
      case "translate" -> text(call, Strings::translate);
      case "overlay" -> text(call, Strings::overlay);
      case "chr" ->
          call.mapping(
              Type.STRING, in -> in.number(0) < 0 ? "" : Character.toString(in.integer(0) & 0xFF));
      case "format_string" -> formatString(call);
      case "format_number" -> formatNumber(call);
      case "mask" ->
          call.returning(Type.STRING, true, Kernels.toObjectWithNulls(Type.STRING, Strings::mask));
      default -> throw call.unknown();
    };
  }

  private static Expression text(Invocation call, Kernels.ToBytes function) {
    return call.returning(Type.STRING, Kernels.toBytes(function));
  }

  /** Changes the case of the letters of the alphabet that starts with {@code first}. */
  private static void changeCase(Cursor in, char first, ByteOutput out) {
    byte[] data = in.data(0);
    int start = in.start(0);
    int length = in.length(0);
    int target = out.claim(length);
    byte[] changed = out.array();
    int seen = 0;
    for (int i = 0; i < length; i++) {
      int character = data[start + i];
      seen |= character;
      changed[target + i] =
          (byte)
              (character ^ (((first - 1 - character) & (character - first - 26)) >> 31 & CASE_BIT));
    }
    if (seen < 0) {
      out.truncate(target);
      Utf8.write(
          first == 'a' ? in.text(0).toUpperCase(Locale.ROOT) : in.text(0).toLowerCase(Locale.ROOT),
          out);
    }
  }

  private static void capitalize(Cursor in, ByteOutput out) {
    if (Utf8.isAscii(in.data(0), in.start(0), in.end(0))) {
      int start = out.size();
      changeCase(in, 'A', out);
      byte[] data = out.array();
      for (int at = start; at < out.size(); at++) {
        if ((at == start || data[at - 1] == ' ') && data[at] >= 'a' && data[at] <= 'z') {
          data[at] = (byte) (data[at] - CASE_BIT);
        }
      }
      return;
    }
    int previous = ' ';
    for (int character : in.text(0).toLowerCase(Locale.ROOT).codePoints().toArray()) {
      Utf8.write(previous == ' ' ? titleCase(character) : Character.toString(character), out);
      previous = character;
    }
  }

  /** Some letters, like the German sharp s, become two. */
  private static String titleCase(int character) {
    String upper = Character.toString(character).toUpperCase(Locale.ROOT);
    return upper.length() == Character.charCount(character)
        ? Character.toString(Character.toTitleCase(character))
        : upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT);
  }

  private static Expression concat(Invocation given) {
    if (given.count() == 0) {
      return Literal.of("");
    } else if (given.arguments().stream().anyMatch(part -> part.type().kind() == Kind.ARRAY)) {
      return ArrayEdits.bind(given);
    }
    Type type =
        given.arguments().stream().allMatch(part -> part.type().kind() == Kind.BINARY)
            ? Type.BINARY
            : Type.STRING;
    List<Expression> parts =
        given.arguments().stream()
            .map(
                part ->
                    Coercion.implicitCast(part, type, given.zone()).orElseThrow(given::wrongTypes))
            .toList();
    return given
        .with(parts)
        .returning(
            type,
            Kernels.toBytes(
                (in, out) -> {
                  for (int index = 0; index < in.count(); index++) {
                    in.copyTo(index, out);
                  }
                }));
  }

  private static Expression concatWithSeparator(Invocation given) {
    Invocation call = given;
    for (int index = 1; index < call.count(); index++) {
      if (call.kind(index) == Kind.ARRAY) {
        call =
            call.with(
                replaced(
                    call,
                    index,
                    Coercion.implicitCast(
                            call.get(index), Type.array(Type.STRING, true), call.zone())
                        .orElseThrow(given::wrongTypes)));
      }
    }
    Kernel join = Kernels.toBytesWithNulls(Strings::join);
    return call.returning(
        Type.STRING,
        call.get(0).nullable(),
        (arguments, batch) ->
            join.evaluate(arguments, batch).withNulls(arguments.get(0).evaluate(batch).nulls()));
  }

  private static List<Expression> replaced(Invocation call, int index, Expression argument) {
    List<Expression> arguments = new ArrayList<>(call.arguments());
    arguments.set(index, argument);
    return arguments;
  }

  private static void join(Cursor in, ByteOutput out) {
    int start = out.size();
    for (int index = 1; index < in.count(); index++) {
      if (in.isNull(index)) {
        continue;
      } else if (in.vector(index) instanceof BytesVector) {
        in.copyTo(index, out);
        in.copyTo(0, out);
        continue;
      }
      for (Object element : in.parts(index)) {
        if (element instanceof byte[] text) {
          out.write(text, 0, text.length);
          in.copyTo(0, out);
        }
      }
    }
    out.truncate(Math.max(start, out.size() - in.length(0)));
  }

  private static @Nullable Object chosen(Cursor in) {
    if (in.isNull(0)) {
      return null;
    } else if (in.number(0) < 1 || in.number(0) >= in.count()) {
      throw new ArrayIndexOutOfBoundsException(
          "elt has no string " + in.number(0) + ": it was given " + (in.count() - 1) + ".");
    }
    return in.get(in.integer(0));
  }

  private static void repeat(Cursor in, int index, long times, ByteOutput out) {
    int length = in.length(index);
    int target = out.claim(Math.max(times, 0) * length);
    for (int at = target; at < out.size(); at += length) {
      System.arraycopy(in.data(index), in.start(index), out.array(), at, length);
    }
  }

  private static void pad(Cursor in, boolean before, ByteOutput out) {
    long missing = in.number(1) - Utf8.count(in.data(0), in.start(0), in.end(0));
    if (missing <= 0 || in.length(2) == 0) {
      write(in, 0, Slices.substring(in, 1, in.number(1), false), out);
      return;
    }
    if (!before) {
      in.copyTo(0, out);
    }
    int padding = Utf8.count(in.data(2), in.start(2), in.end(2));
    repeat(in, 2, missing / padding, out);
    write(
        in,
        2,
        Kernels.range(
            in.start(2), Utf8.skip(in.data(2), in.start(2), in.end(2), missing % padding)),
        out);
    if (before) {
      in.copyTo(0, out);
    }
  }

  private static void write(Cursor in, int index, long range, ByteOutput out) {
    out.write(in.data(index), (int) (range >>> Integer.SIZE), (int) range);
  }

  private static void replace(Cursor in, ByteOutput out) {
    byte[] sought = in.bytes(1);
    int at = in.start(0);
    int found = sought.length == 0 ? -1 : Utf8.find(in.data(0), at, in.end(0), sought);
    while (found >= 0) {
      out.write(in.data(0), at, found - at);
      in.copyTo(2, out);
      at = found + sought.length;
      found = Utf8.find(in.data(0), at, in.end(0), sought);
    }
    out.write(in.data(0), at, in.end(0) - at);
  }

  private static void translate(Cursor in, ByteOutput out) {
    byte[] data = in.data(0);
    int at = in.start(0);
    while (at < in.end(0)) {
      int next = Utf8.skip(data, at, in.end(0), 1);
      int found = Utf8.find(in.data(1), in.start(1), in.end(1), Arrays.copyOfRange(data, at, next));
      if (found < 0) {
        out.write(data, at, next - at);
      } else {
        int from =
            Utf8.skip(
                in.data(2), in.start(2), in.end(2), Utf8.count(in.data(1), in.start(1), found));
        out.write(in.data(2), from, Utf8.skip(in.data(2), from, in.end(2), 1) - from);
      }
      at = next;
    }
  }

  private static void overlay(Cursor in, ByteOutput out) {
    long length = in.number(3) >= 0 ? in.number(3) : Utf8.count(in.data(1), in.start(1), in.end(1));
    write(in, 0, Slices.substring(in, 1, in.number(2) - 1, false), out);
    in.copyTo(1, out);
    write(in, 0, Slices.substring(in, in.number(2) + length, Integer.MAX_VALUE, false), out);
  }

  private static Expression formatString(Invocation call) {
    List<Type> types = Expression.types(call.arguments());
    if (types.stream()
        .anyMatch(type -> type.layout() == Layout.NESTED || type.kind() == Kind.BINARY)) {
      throw call.wrongTypes();
    }
    return call.returning(
        Type.STRING,
        call.get(0).nullable(),
        Kernels.toObjectWithNulls(
            Type.STRING,
            in -> {
              @Nullable Object[] values = new Object[in.count() - 1];
              for (int index = 1; index < in.count(); index++) {
                values[index - 1] =
                    in.isNull(index) ? null : formatted(in, index, types.get(index));
              }
              return in.isNull(0) ? null : String.format(Locale.US, in.text(0), values);
            }));
  }

  /** The value as the class that a format's conversions take for its type. */
  private static Object formatted(Cursor in, int index, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(in.number(index) != 0);
      case BYTE -> Byte.valueOf((byte) in.number(index));
      case SHORT -> Short.valueOf((short) in.number(index));
      case INT -> Integer.valueOf(in.integer(index));
      case FLOAT -> Float.valueOf((float) in.real(index));
      case DOUBLE -> Double.valueOf(in.real(index));
      case DECIMAL -> in.decimal(index, type.scale());
      case STRING -> in.text(index);
      default -> Long.valueOf(in.number(index));
    };
  }

  private static Expression formatNumber(Invocation call) {
    Type type = call.type(0);
    boolean byDigits = call.kind(1) == Kind.INT;
    Invocation byText = call.cast(1, Type.STRING);
    Prepared<Optional<DecimalFormat>> format =
        new Prepared<>(byText, 1, text -> numberFormat(text, byDigits));
    return byText
        .named(byDigits ? "format_number" : "format_number_as")
        .computing(
            Type.STRING,
            // A format is not safe to share between threads.
            in ->
                format
                    .get(in)
                    .map(shared -> ((DecimalFormat) shared.clone()).format(formatted(in, 0, type)))
                    .orElse(null));
  }

  private static Optional<DecimalFormat> numberFormat(String text, boolean byDigits) {
    int digits = byDigits ? Integer.parseInt(text) : 0;
    if (digits < 0) {
      return Optional.empty();
    }
    DecimalFormat format =
        new DecimalFormat(
            byDigits || text.isEmpty() ? "#,##0" : text,
            DecimalFormatSymbols.getInstance(Locale.US));
    if (byDigits) {
      format.setMinimumFractionDigits(digits);
    }
    return Optional.of(format);
  }

  private static @Nullable Object mask(Cursor in) {
    if (in.isNull(0)) {
      return null;
    }
    StringBuilder masked = new StringBuilder();
    for (int character : in.text(0).codePoints().toArray()) {
      int by =
          switch (Character.getType(character)) {
            case Character.UPPERCASE_LETTER -> 1;
            case Character.LOWERCASE_LETTER -> 2;
            case Character.DECIMAL_DIGIT_NUMBER -> 3;
            default -> 4;
          };
      masked.append(
          by < in.count() && !in.isNull(by) ? in.text(by) : Character.toString(character));
    }
    return masked.toString();
  }
}
