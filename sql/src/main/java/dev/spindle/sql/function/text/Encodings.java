package dev.spindle.sql.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that write bytes, numbers and URLs in another notation. */
public final class Encodings {
  public static final String SIGNATURES =
      """
      base64(binary)
      unbase64(string)
      hex(bigint/binary/string)
      unhex(string)
      bin(bigint)
      conv(string, int, int)
      encode(string, string)
      decode(binary, string)
      url_encode(string)
      url_decode(string)
      try_url_decode(string)
      parse_url(string, string, string?)
      try_parse_url(string, string, string?)
      """;

  private static final List<String> CHARSETS =
      List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");

  private Encodings() {}

  public static Expression bind(Invocation call) {
    boolean lenient = call.name().startsWith("try_");
    return switch (call.name()) {
      case "base64" -> call.mapping(Type.STRING, in -> Base64.getMimeEncoder().encode(in.bytes(0)));
      case "unbase64" ->
          call.mapping(Type.BINARY, in -> Base64.getMimeDecoder().decode(in.bytes(0)));
      case "hex" ->
          call.kind(0) == Kind.LONG
              ? call.mapping(
                  Type.STRING, in -> Long.toHexString(in.number(0)).toUpperCase(Locale.ROOT))
              : call.mapping(
                  Type.STRING,
                  in ->
                      HexFormat.of().withUpperCase().formatHex(in.data(0), in.start(0), in.end(0)));
      case "unhex" -> call.computing(Type.BINARY, in -> unhex(in.text(0)));
      case "bin" -> call.mapping(Type.STRING, in -> Long.toBinaryString(in.number(0)));
      case "conv" ->
          call.computing(
              Type.STRING, in -> convert(in.text(0).trim(), in.integer(1), in.integer(2)));
      case "encode", "decode" -> recode(call, call.name().equals("encode"));
      case "url_encode" -> call.computing(Type.STRING, in -> URLEncoder.encode(in.text(0), UTF_8));
      case "url_decode", "try_url_decode" ->
          call.computing(Type.STRING, in -> urlDecode(in.text(0), lenient));
      case "parse_url", "try_parse_url" -> call.computing(Type.STRING, in -> urlPart(in, lenient));
      default -> throw call.unknown();
    };
  }

  private static byte @Nullable [] unhex(String digits) {
    return digits.chars().allMatch(HexFormat::isHexDigit)
        ? HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits)
        : null;
  }

  /** Reads as many digits as there are, as an unsigned long. A negative base writes it signed. */
  private static @Nullable String convert(String text, int from, int to) {
    int base = Math.abs(to);
    if (text.isEmpty()
        || Math.min(from, base) < Character.MIN_RADIX
        || Math.max(from, base) > Character.MAX_RADIX) {
      return null;
    }
    boolean negative = text.startsWith("-");
    int start = negative ? 1 : 0;
    int end = start;
    while (end < text.length()
        && text.charAt(end) < 0x80
        && Character.digit(text.charAt(end), from) >= 0) {
      end++;
    }
    long value;
    try {
      value = end == start ? 0 : Long.parseUnsignedLong(text, start, end, from);
    } catch (NumberFormatException e) {
      throw new ArithmeticException("conv cannot hold '" + text + "' in 64 bits.");
    }
    String digits;
    if (to > 0) {
      digits = Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, base);
    } else {
      digits = (negative || value < 0 ? "-" : "") + Long.toUnsignedString(Math.abs(value), base);
    }
    return digits.toUpperCase(Locale.ROOT);
  }

  private static Expression recode(Invocation call, boolean encoding) {
    Prepared<Charset> charset = new Prepared<>(call, 1, Encodings::charset);
    return call.computing(
        encoding ? Type.BINARY : Type.STRING,
        in -> {
          try {
            if (!encoding) {
              return charset.get(in).newDecoder().decode(ByteBuffer.wrap(in.bytes(0))).toString();
            }
            ByteBuffer encoded = charset.get(in).newEncoder().encode(CharBuffer.wrap(in.text(0)));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
          } catch (CharacterCodingException e) {
            throw new SpindleException(
                "A value cannot be "
                    + (encoding ? "written" : "read")
                    + " as "
                    + charset.get(in)
                    + ".",
                e);
          }
        });
  }

  private static Charset charset(String name) {
    if (!CHARSETS.contains(name.toUpperCase(Locale.ROOT))) {
      throw new AnalysisFailure("The character set '" + name + "' is not one of " + CHARSETS + ".");
    }
    return Charset.forName(name);
  }

  private static @Nullable String urlDecode(String text, boolean lenient) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      if (lenient) {
        return null;
      }
      throw new IllegalArgumentException(
          "'" + text + "' is not URL-encoded. Use try_url_decode to get null for such values.", e);
    }
  }

  private static @Nullable String urlPart(Cursor in, boolean lenient) {
    if (in.count() > 2 && !in.text(1).equals("QUERY")) {
      return null;
    }
    URI url;
    try {
      url = new URI(in.text(0));
    } catch (URISyntaxException e) {
      if (lenient) {
        return null;
      }
      throw new IllegalArgumentException(
          "'" + in.text(0) + "' is not a URL. Use try_parse_url to get null for such values.", e);
    }
    String query = url.getRawQuery();
    return switch (in.text(1)) {
      case "HOST" -> url.getHost();
      case "PATH" -> url.getRawPath();
      case "QUERY" -> query == null || in.count() == 2 ? query : parameter(query, in.text(2) + "=");
      case "REF" -> url.getRawFragment();
      case "PROTOCOL" -> url.getScheme();
      case "FILE" -> query == null ? url.getRawPath() : url.getRawPath() + "?" + query;
      case "AUTHORITY" -> url.getRawAuthority();
      case "USERINFO" -> url.getRawUserInfo();
      default -> null;
    };
  }

  private static @Nullable String parameter(String query, String prefix) {
    for (String pair : query.split("&", 0)) {
      if (pair.startsWith(prefix)) {
        return pair.substring(prefix.length());
      }
    }
    return null;
  }
}
