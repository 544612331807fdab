package dev.spindle.sql.function.text;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Functions that measure a string, search it, or yield a part of it without copying. */
public final class Slices {
  public static final String SIGNATURES =
      """
      length len char_length character_length(string/binary)
      octet_length(string/binary)
      bit_length(string/binary)
      substring substr(string/binary, int, int=2147483647)
      left(string/binary, int)
      right(string, int)
      substring_index(string, string, int)
      split_part(string, string, int)
      trim(string, string?)
      ltrim(string, string?)
      rtrim(string, string?)
      btrim(string, string?)
      contains(string/binary, string/binary)
      startswith(string/binary, string/binary)
      endswith(string/binary, string/binary)
      instr(string, string)
      locate position(string, string, int=1)
      find_in_set(string, string)
      ascii(string)
      levenshtein(string, string, int?)
      """;

  private Slices() {}

  public static Expression bind(Invocation call) {
    boolean binary = call.kind(0) == Kind.BINARY;
    return switch (call.name()) {
      case "length" ->
          call.returning(
              Type.INT,
              binary
                  ? Kernels.toLong(in -> in.length(0))
                  : Kernels.toLong(in -> Utf8.count(in.data(0), in.start(0), in.end(0))));
      case "octet_length" -> call.returning(Type.INT, Kernels.toLong(in -> in.length(0)));
      case "bit_length" ->
          call.returning(Type.INT, Kernels.toLong(in -> (long) in.length(0) * Byte.SIZE));
      case "substring" ->
          call.returning(
              call.type(0),
              Kernels.toRange(in -> substring(in, in.number(1), in.number(2), binary)));
      case "left" ->
          call.returning(
              call.type(0), Kernels.toRange(in -> substring(in, 1, in.number(1), binary)));
      case "right" ->
          call.returning(
              Type.STRING,
              true,
              Kernels.toRange(in -> substring(in, -in.number(1), in.number(1), false)));
      case "substring_index" ->
          call.returning(Type.STRING, Kernels.toRange(Slices::substringIndex));
      case "split_part" -> call.returning(Type.STRING, Kernels.toRange(Slices::splitPart));
      case "btrim" -> trim(call, true, true);
      case "trim", "ltrim", "rtrim" ->
          trim(
              call.count() == 1 ? call : call.with(call.get(1), call.get(0)),
              !call.name().equals("rtrim"),
              !call.name().equals("ltrim"));
      case "contains" ->
          test(
              call,
              in -> Kernels.truth(Utf8.find(in.data(0), in.start(0), in.end(0), in.bytes(1)) >= 0));
      case "startswith" -> test(call, in -> Kernels.truth(liesAt(in, in.start(0))));
      case "endswith" -> test(call, in -> Kernels.truth(liesAt(in, in.end(0) - in.length(1))));
      case "instr" ->
          call.returning(Type.INT, Kernels.toLong(in -> position(in, 0, in.bytes(1), 1)));
      case "locate" ->
          call.returning(
              Type.INT,
              call.get(0).nullable() || call.get(1).nullable(),
              Kernels.toObjectWithNulls(Type.INT, Slices::locate));
      case "find_in_set" ->
          call.mapping(
              Type.INT, in -> Arrays.asList(in.text(1).split(",", -1)).indexOf(in.text(0)) + 1);
      case "ascii" ->
          call.returning(
              Type.INT, Kernels.toLong(in -> in.length(0) == 0 ? 0 : in.text(0).codePointAt(0)));
      case "levenshtein" ->
          call.mapping(
              Type.INT,
              in -> {
                int distance = Names.distance(in.text(0), in.text(1));
                return in.count() > 2 && distance > in.number(2) ? -1 : distance;
              });
      default -> throw call.unknown();
    };
  }

  /** The first position is 1, and the last -1. */
  static long substring(Cursor in, long position, long length, boolean binary) {
    byte[] data = in.data(0);
    int start = in.start(0);
    int end = in.end(0);
    long first = Math.max(position - 1, 0);
    if (position < 0) {
      first = position + (binary ? end - start : Utf8.count(data, start, end));
    }
    long count = Math.max(length + Math.min(first, 0), 0);
    first = Math.max(first, 0);
    int reach = (int) Math.min(start + first + count, end);
    if (binary || Utf8.isAscii(data, start, reach)) {
      return Kernels.range((int) Math.min(start + first, end), reach);
    }
    int from = Utf8.skip(data, start, end, first);
    return Kernels.range(from, Utf8.skip(data, from, end, count));
  }

  private static Expression test(Invocation call, Kernels.ToLong test) {
    return call.returning(Type.BOOLEAN, Kernels.toLong(test));
  }

  private static boolean liesAt(Cursor in, int at) {
    return in.length(1) <= in.length(0)
        && Arrays.equals(in.data(0), at, at + in.length(1), in.data(1), in.start(1), in.end(1));
  }

  private static @Nullable Object locate(Cursor in) {
    if (in.isNull(2)) {
      return 0L;
    }
    return in.isNull(0) || in.isNull(1)
        ? null
        : (Object) position(in, 1, in.bytes(0), in.number(2));
  }

  private static long position(Cursor in, int text, byte[] part, long from) {
    if (from < 1 || part.length == 0) {
      return from < 1 ? 0 : 1;
    }
    byte[] data = in.data(text);
    int found =
        Utf8.find(
            data, Utf8.skip(data, in.start(text), in.end(text), from - 1), in.end(text), part);
    return found < 0 ? 0 : Utf8.count(data, in.start(text), found) + 1L;
  }

  private static long substringIndex(Cursor in) {
    byte[] delimiter = in.bytes(1);
    long count = in.number(2);
    int start = in.start(0);
    int end = in.end(0);
    if (count == 0 || delimiter.length == 0) {
      return Kernels.range(start, start);
    }
    int step = Long.signum(count);
    for (int at = count > 0 ? start : end - delimiter.length;
        at >= start && at + delimiter.length <= end;
        at += step) {
      count -= Utf8.matchesAt(in.data(0), at, delimiter) ? step : 0;
      if (count == 0) {
        return step > 0 ? Kernels.range(start, at) : Kernels.range(at + delimiter.length, end);
      }
    }
    return Kernels.range(start, end);
  }

  private static long splitPart(Cursor in) {
    byte[] delimiter = in.bytes(1);
    long wanted = in.number(2);
    int end = in.end(0);
    if (wanted == 0) {
      throw new SpindleException("split_part has no part 0: the first is 1, and the last is -1.");
    } else if (wanted < 0) {
      wanted += 2;
      for (int at = partEnd(in, in.start(0), delimiter);
          at < end;
          at = partEnd(in, at + delimiter.length, delimiter)) {
        wanted++;
      }
    }
    int start = in.start(0);
    for (; wanted > 1 && start <= end; wanted--) {
      start = partEnd(in, start, delimiter) + Math.max(delimiter.length, 1);
    }
    return wanted < 1 || start > end
        ? Kernels.range(end, end)
        : Kernels.range(start, partEnd(in, start, delimiter));
  }

  private static int partEnd(Cursor in, int from, byte[] delimiter) {
    int found = delimiter.length == 0 ? -1 : Utf8.find(in.data(0), from, in.end(0), delimiter);
    return found < 0 ? in.end(0) : found;
  }

  private static Expression trim(Invocation call, boolean leading, boolean trailing) {
    if (call.count() > 1) {
      return call.returning(
          Type.STRING, Kernels.toRange(in -> trimCharacters(in, leading, trailing)));
    }
    return call.returning(
        Type.STRING,
        Kernels.toRange(
            in -> {
              byte[] data = in.data(0);
              int start = in.start(0);
              int end = in.end(0);
              while (leading && start < end && data[start] == ' ') {
                start++;
              }
              while (trailing && start < end && data[end - 1] == ' ') {
                end--;
              }
              return Kernels.range(start, end);
            }));
  }

  private static long trimCharacters(Cursor in, boolean leading, boolean trailing) {
    byte[] data = in.data(0);
    int end = in.end(0);
    int firstKept = -1;
    int lastKeptEnd = in.start(0);
    int at = in.start(0);
    while (at < end) {
      int next = Utf8.skip(data, at, end, 1);
      if (Utf8.find(in.data(1), in.start(1), in.end(1), Arrays.copyOfRange(data, at, next)) < 0) {
        firstKept = firstKept < 0 ? at : firstKept;
        lastKeptEnd = next;
      }
      at = next;
    }
    return firstKept < 0
        ? Kernels.range(end, end)
        : Kernels.range(leading ? firstKept : in.start(0), trailing ? lastKeptEnd : end);
  }
}
