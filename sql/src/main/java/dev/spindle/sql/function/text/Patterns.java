package dev.spindle.sql.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;

/** LIKE and regular expressions. */
public final class Patterns {
  public static final String SIGNATURES =
      """
      like(string, string, string?)
      ilike(string, string, string?)
      rlike regexp regexp_like(string, string)
      regexp_replace(string, string, string, int=1)
      regexp_extract(string, string, int=1)
      regexp_extract_all(string, string, int=1)
      regexp_substr(string, string)
      regexp_count(string, string)
      regexp_instr(string, string, int=0)
      split(string, string, int=-1)
      """;

  private Patterns() {}

  public static Expression bind(Invocation call) {
    if (call.name().equals("like")) {
      return like(call);
    } else if (call.name().equals("ilike")) {
      List<Expression> lowered = new ArrayList<>(call.arguments());
      for (int index = 0; index < 2; index++) {
        lowered.set(index, Kernels.fold(Strings.bind(call.named("lower").with(call.get(index)))));
      }
      return like(call.named("like").with(lowered));
    }
    Prepared<Regex> regex = new Prepared<>(call, 1, Regex::new);
    return switch (call.name()) {
      case "rlike" ->
          call.returning(
              Type.BOOLEAN, Kernels.toLong(in -> Kernels.truth(occurs(in, regex.get(in)))));
      case "regexp_replace" ->
          call.returning(
              Type.STRING, Kernels.toBytes((in, out) -> replace(in, regex.get(in), out)));
      case "regexp_extract" ->
          call.mapping(
              Type.STRING,
              in -> {
                Matcher matcher = matcher(in, regex.get(in));
                return matcher.find() ? group(matcher, in.integer(2)) : "";
              });
      case "regexp_extract_all" ->
          call.mapping(
              Type.array(Type.STRING, true),
              in -> {
                List<byte[]> groups = new ArrayList<>();
                for (Matcher matcher = matcher(in, regex.get(in)); matcher.find(); ) {
                  groups.add(group(matcher, in.integer(2)));
                }
                return groups.toArray();
              });
      case "regexp_substr" ->
          call.computing(
              Type.STRING,
              in -> {
                Matcher matcher = matcher(in, regex.get(in));
                return matcher.find() && matcher.end() > matcher.start() ? matcher.group() : null;
              });
      case "regexp_count" ->
          call.returning(
              Type.INT, Kernels.toLong(in -> matcher(in, regex.get(in)).results().count()));
      case "regexp_instr" ->
          call.mapping(
              Type.INT,
              in -> {
                Matcher matcher = matcher(in, regex.get(in));
                return matcher.find() ? in.text(0).codePointCount(0, matcher.start()) + 1 : 0;
              });
      case "split" -> call.mapping(Type.array(Type.STRING, false), in -> split(in, regex.get(in)));
      default -> throw call.unknown();
    };
  }

  private static Expression like(Invocation call) {
    String escape = call.count() > 2 ? call.constantText(2) : "\\";
    if (escape.length() != 1) {
      throw call.failure("needs an escape of one character, but got '" + escape + "'");
    }
    Prepared<LikePattern> pattern =
        new Prepared<>(call, 1, text -> new LikePattern(text, escape.charAt(0)));
    return call.returning(
        Type.BOOLEAN,
        Kernels.toLong(
            in -> Kernels.truth(pattern.get(in).matches(in.data(0), in.start(0), in.end(0)))));
  }

  private static Matcher matcher(Cursor in, Regex regex) {
    return regex.pattern().matcher(in.text(0));
  }

  private static boolean occurs(Cursor in, Regex regex) {
    return regex.worksOnBytes(in.data(0), in.start(0), in.end(0))
        ? regex.find(in.data(0), in.start(0), in.end(0)) >= 0
        : matcher(in, regex).find();
  }

  private static byte[] group(Matcher matcher, int group) {
    if (group < 0 || group > matcher.groupCount()) {
      throw new SpindleException(
          "The regular expression '%s' has no group %d. Its groups are 0 to %d."
              .formatted(matcher.pattern(), group, matcher.groupCount()));
    }
    return Objects.requireNonNullElse(matcher.group(group), "").getBytes(UTF_8);
  }

  private static void replace(Cursor in, Regex regex, ByteOutput out) {
    byte[] data = in.data(0);
    int end = in.end(0);
    if (in.number(3) < 1) {
      throw new SpindleException(
          "regexp_replace starts at position 1 or later, not at " + in.number(3) + ".");
    } else if (in.number(3) == 1
        && isPlainReplacement(in)
        && regex.worksOnBytes(data, in.start(0), end)) {
      int at = in.start(0);
      for (int found = regex.find(data, at, end); found >= 0; found = regex.find(data, at, end)) {
        out.write(data, at, found - at);
        in.copyTo(2, out);
        at = regex.endOf(data, found, end);
      }
      out.write(data, at, end - at);
      return;
    }
    String text = in.text(0);
    int skipped = in.integer(3) - 1;
    if (skipped > 0 && skipped >= text.codePointCount(0, text.length())) {
      in.copyTo(0, out);
      return;
    }
    Matcher matcher =
        regex.pattern().matcher(text).region(text.offsetByCodePoints(0, skipped), text.length());
    StringBuilder replaced = new StringBuilder();
    try {
      while (matcher.find()) {
        matcher.appendReplacement(replaced, in.text(2));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new SpindleException(
          "The replacement '%s' is not valid: %s. Put a backslash before a plain $ or backslash."
              .formatted(in.text(2), e.getMessage()));
    }
    Utf8.write(matcher.appendTail(replaced).toString(), out);
  }

  private static boolean isPlainReplacement(Cursor in) {
    for (int at = in.start(2); at < in.end(2); at++) {
      if (in.data(2)[at] == '$' || in.data(2)[at] == '\\') {
        return false;
      }
    }
    return true;
  }

  private static Object[] split(Cursor in, Regex regex) {
    byte[] data = in.data(0);
    int end = in.end(0);
    int limit = in.integer(2) > 0 ? in.integer(2) : Integer.MAX_VALUE;
    boolean intoCharacters = in.length(1) == 0;
    if (!intoCharacters && !regex.worksOnBytes(data, in.start(0), end)) {
      return Arrays.stream(regex.pattern().split(in.text(0), limit))
          .map(part -> part.getBytes(UTF_8))
          .toArray();
    }
    List<byte[]> parts = new ArrayList<>();
    int at = in.start(0);
    while (parts.size() < limit - 1) {
      int found = intoCharacters ? Utf8.skip(data, at, end, 1) : regex.find(data, at, end);
      if (found < 0 || found == end) {
        break;
      }
      parts.add(Arrays.copyOfRange(data, at, found));
      at = intoCharacters ? found : regex.endOf(data, found, end);
    }
    parts.add(Arrays.copyOfRange(data, at, end));
    return parts.toArray();
  }
}
