package dev.spindle.hdfs.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.InputOutputSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * How bytes become text. Immutable.
 *
 * <p>Most charsets keep line ends as ASCII has them, and are cut into lines as bytes. The others,
 * such as UTF-16, are first turned into UTF-8, which cannot start in the middle of a file.
 */
public final class TextRules implements Serializable {
  static final char REPLACEMENT = '\uFFFD';

  private static final String DELIMITER_KEY = "textinputformat.record.delimiter";
  private static final String HADOOP_LIMIT_KEY = "mapreduce.input.linerecordreader.line.maxlength";
  private static final int LARGEST_TEXT = (1 << 30) - 64;
  private static final int HEAP_SHARE = 8;

  private final String charsetName;
  private final String charsetRemedy;
  private final String delimiterRemedy;
  private final boolean charsetChosen;
  private final boolean replacesInvalid;
  private final boolean cutsBytes;
  private final byte @Nullable [] delimiter;
  private final @Nullable Long maxTextBytes;
  private final int hadoopLineLimit;

  public TextRules(Settings settings, Configuration conf) {
    this(
        settings,
        conf,
        settings.find(InputOutputSettings.CHARSET),
        InputOutputSettings.CHARSET.key(),
        conf.get(DELIMITER_KEY, ""),
        "spark.hadoop." + DELIMITER_KEY);
  }

  /**
   * For readers with options of their own. The remedies are what messages tell the user to set.
   *
   * @param delimiterText empty for LF, CR and CRLF
   */
  public TextRules(
      Settings settings,
      Configuration conf,
      Optional<Charset> chosen,
      String charsetRemedy,
      String delimiterText,
      String delimiterRemedy) {
    this.charsetRemedy = charsetRemedy;
    this.delimiterRemedy = delimiterRemedy;
    Charset charset = chosen.orElse(UTF_8);
    charsetName = charset.name();
    charsetChosen = chosen.isPresent();
    replacesInvalid = settings.get(InputOutputSettings.REPLACE_INVALID);
    cutsBytes = canCutBytes(charset, delimiterText);
    delimiter =
        delimiterText.isEmpty() ? null : delimiterText.getBytes(cutsBytes ? charset : UTF_8);
    maxTextBytes = settings.find(InputOutputSettings.MAX_TEXT_SIZE).orElse(null);
    hadoopLineLimit = conf.getInt(HADOOP_LIMIT_KEY, Integer.MAX_VALUE);
  }

  public boolean allowsSplitting() {
    return cutsBytes;
  }

  /** Reads all of a stream, without its byte-order mark. */
  public String readWhole(InputStream file, long expectedBytes, String name) throws IOException {
    int limit = maxTextBytes();
    // Unless the file is compressed, this spares reading it.
    byte[] bytes = expectedBytes > limit ? null : prepare(file, name).readNBytes(limit + 1);
    if (bytes == null || bytes.length > limit) {
      throw new SpindleException(
          "%s is larger than %s, the most that is read as one string. Read it with textFile or binaryFiles, or raise %s and the executor's memory."
              .formatted(name, Sizes.format(limit), InputOutputSettings.MAX_TEXT_SIZE.key()));
    }
    int start = checkStart(bytes, bytes.length, name);
    return decode(lineCharset(), bytes, start, bytes.length - start, name, start);
  }

  /** Null stands for LF, CR and CRLF. */
  byte @Nullable [] delimiter() {
    return delimiter;
  }

  /** Returns bytes in {@link #lineCharset}. */
  InputStream prepare(InputStream file, String name) {
    return cutsBytes
        ? file
        : new Utf8Transcoder(
            file,
            newDecoder(Charset.forName(charsetName)),
            offset -> invalidBytes(name, offset, ""));
  }

  Charset lineCharset() {
    return cutsBytes ? Charset.forName(charsetName) : UTF_8;
  }

  public int maxLineBytes() {
    return Math.min(maxTextBytes(), hadoopLineLimit);
  }

  SpindleException lineTooLong(String name, long offset) {
    String key =
        hadoopLineLimit < maxTextBytes()
            ? HADOOP_LIMIT_KEY
            : InputOutputSettings.MAX_TEXT_SIZE.key();
    return new SpindleException(
        "The line at byte %d of %s is longer than %s. If its records end otherwise than with a line break, set %s; if not, raise %s."
            .formatted(offset, name, Sizes.format(maxLineBytes()), delimiterRemedy, key));
  }

  /**
   * Refuses the first bytes of a file if they are UTF-16, and returns the length of a UTF-8
   * byte-order mark.
   */
  int checkStart(byte[] bytes, int length, String name) {
    if (cutsBytes
        && (Signatures.hasUtf16Mark(bytes, length)
            || (!charsetChosen && delimiter == null && Signatures.looksLikeUtf16(bytes, length)))) {
      throw new SpindleException(
          "%s is in UTF-16 or UTF-32, not %s. Set %s=%s, or convert the file."
              .formatted(
                  name, charsetName, charsetRemedy, Signatures.wideCharsetName(bytes, length)));
    }
    return Signatures.utf8MarkLength(bytes, length);
  }

  /** {@code offset} is where the bytes lie in the file. */
  String decode(Charset charset, byte[] bytes, int start, int length, String name, long offset) {
    String text = new String(bytes, start, length, charset);
    if (!replacesInvalid && text.indexOf(REPLACEMENT) >= 0) {
      // Rare enough to decode again: the file may hold that character itself.
      ByteBuffer in = ByteBuffer.wrap(bytes, start, length);
      if (newDecoder(charset).decode(in, CharBuffer.allocate(text.length()), true).isError()) {
        String hint =
            offset == 0 && Signatures.isGzip(bytes, length)
                ? " It looks like gzip, which is decompressed only if its name ends in .gz."
                : "";
        throw invalidBytes(name, offset + in.position() - start, hint);
      }
    }
    return text;
  }

  private int maxTextBytes() {
    long limit =
        maxTextBytes != null ? maxTextBytes : Runtime.getRuntime().maxMemory() / HEAP_SHARE;
    return (int) Math.min(limit, LARGEST_TEXT);
  }

  private CharsetDecoder newDecoder(Charset charset) {
    CodingErrorAction action =
        replacesInvalid ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
    return charset.newDecoder().onMalformedInput(action).onUnmappableCharacter(action);
  }

  private SpindleException invalidBytes(String name, long offset, String hint) {
    return new SpindleException(
        "Byte %d of %s is not valid %s.%s Set %s to the file's charset, or %s=true to read such bytes as U+FFFD."
            .formatted(
                offset,
                name,
                charsetName,
                hint,
                charsetRemedy,
                InputOutputSettings.REPLACE_INVALID.key()));
  }

  private static boolean canCutBytes(Charset charset, String delimiter) {
    if (charset.equals(UTF_8)) {
      return true;
    }
    byte[] ascii = new byte[128];
    for (int i = 0; i < ascii.length; i++) {
      ascii[i] = (byte) i;
    }
    // Charsets with shift states fail this too, since they swallow the shift and escape bytes.
    boolean keepsAscii =
        charset.canEncode()
            && new String(ascii, charset).equals(new String(ascii, StandardCharsets.US_ASCII));
    // In GBK or Shift_JIS a delimiter such as | can be the second byte of a character; LF cannot.
    return keepsAscii
        && (delimiter.isEmpty()
            || (charset.newEncoder().maxBytesPerChar() == 1
                && charset.newEncoder().canEncode(delimiter)));
  }
}
