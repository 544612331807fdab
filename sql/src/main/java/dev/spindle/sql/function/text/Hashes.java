package dev.spindle.sql.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Digests and hashes. Programs store these, so each is the very value that Spark gives. */
public final class Hashes {
  public static final String SIGNATURES =
      """
      md5(binary)
      sha1 sha(binary)
      sha2(binary, int)
      crc32(binary)
      hash(any, any*)
      xxhash64(any, any*)
      """;

  private static final int SEED = 42;
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);

  /** Hashes bytes, given the hash of all values before them. */
  private interface Hasher extends Serializable {
    long hash(byte[] data, int start, int length, long seed);
  }

  /** Loaded on first use. */
  private static final class Xx {
    static final XXHash64 HASH = XXHashFactory.safeInstance().hash64();
  }

  private Hashes() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "md5" -> digest(call, "MD5");
      case "sha1" -> digest(call, "SHA-1");
      case "sha2" -> call.computing(Type.STRING, Hashes::sha2);
      case "crc32" ->
          call.returning(
              Type.LONG,
              Kernels.toLong(
                  in -> {
                    CRC32 checksum = new CRC32();
                    checksum.update(in.data(0), in.start(0), in.length(0));
                    return checksum.getValue();
                  }));
      case "hash" -> hash(call, Type.INT, Hashes::murmur);
      case "xxhash64" ->
          hash(
              call,
              Type.LONG,
              (data, start, length, seed) -> Xx.HASH.hash(data, start, length, seed));
      default -> throw call.unknown();
    };
  }

  private static Expression digest(Invocation call, String algorithm) {
    return call.returning(Type.STRING, Kernels.toBytes((in, out) -> digest(in, algorithm, out)));
  }

  private static void digest(Cursor in, String algorithm, ByteOutput out) {
    MessageDigest digest = DigestUtils.getDigest(algorithm);
    digest.update(in.data(0), in.start(0), in.length(0));
    for (byte part : digest.digest()) {
      out.writeByte(HEX_DIGITS[(part >> 4) & 0xF]);
      out.writeByte(HEX_DIGITS[part & 0xF]);
    }
  }

  private static byte @Nullable [] sha2(Cursor in) {
    String algorithm =
        switch (in.integer(1)) {
          case 224 -> "SHA-224";
          case 0, 256 -> "SHA-256";
          case 384 -> "SHA-384";
          case 512 -> "SHA-512";
          default -> null;
        };
    if (algorithm == null) {
      return null;
    }
    ByteOutput out = new ByteOutput(128);
    digest(in, algorithm, out);
    return out.toByteArray();
  }

  private static Expression hash(Invocation call, Type result, Hasher hasher) {
    List<Type> types = Expression.types(call.arguments());
    if (types.stream().anyMatch(type -> type.contains(Kind.MAP))) {
      throw call.failure("cannot take a map, since equal maps may differ in order");
    }
    return call.returning(
        result,
        false,
        (arguments, batch) -> {
          long[] hashes = new long[batch.size()];
          Arrays.fill(hashes, SEED);
          byte[] scratch = new byte[Long.BYTES];
          for (int index = 0; index < types.size(); index++) {
            Vector values = arguments.get(index).evaluate(batch);
            for (int row = 0; row < hashes.length; row++) {
              hashes[row] =
                  values instanceof BytesVector text && !text.isNull(row)
                      ? hasher.hash(
                          text.data(), text.starts()[row], text.lengths()[row], hashes[row])
                      : hash(values.get(row), types.get(index), hashes[row], hasher, scratch);
            }
          }
          return new LongVector(hashes, null);
        });
  }

  private static long hash(
      @Nullable Object value, Type type, long seed, Hasher hasher, byte[] scratch) {
    if (value == null) {
      return seed;
    } else if (value instanceof Object[] parts) {
      long hash = seed;
      for (int index = 0; index < parts.length; index++) {
        hash = hash(parts[index], type.part(index % type.fields().size()), hash, hasher, scratch);
      }
      return hash;
    } else if (value instanceof byte[] || value instanceof BigInteger) {
      byte[] bytes = value instanceof BigInteger wide ? wide.toByteArray() : (byte[]) value;
      return hasher.hash(bytes, 0, bytes.length, seed);
    }
    long bits =
        switch (type.kind()) {
          case FLOAT -> Float.floatToIntBits(((Double) value).floatValue() + 0f);
          case DOUBLE -> Double.doubleToLongBits((Double) value + 0d);
          default -> (Long) value;
        };
    boolean narrow =
        type.kind() == Kind.FLOAT
            || type.kind() == Kind.BOOLEAN
            || Integers.max(type) <= Integer.MAX_VALUE;
    Words.putLong(scratch, 0, bits);
    return hasher.hash(scratch, 0, narrow ? Integer.BYTES : Long.BYTES, seed);
  }

  /** MurmurHash3, except that each byte after the last whole word is mixed in as a word. */
  private static long murmur(byte[] data, int start, int length, long seed) {
    int hash = (int) seed;
    int end = start + length;
    int at = start;
    for (; at + Integer.BYTES <= end; at += Integer.BYTES) {
      hash = mix(hash, Words.getInt(data, at));
    }
    for (; at < end; at++) {
      hash = mix(hash, data[at]);
    }
    hash ^= length;
    hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
    hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
    return hash ^ (hash >>> 16);
  }

  private static int mix(int hash, int word) {
    return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593), 13)
            * 5
        + 0xE6546B64;
  }
}
