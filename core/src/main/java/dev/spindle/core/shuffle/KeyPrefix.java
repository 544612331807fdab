package dev.spindle.core.shuffle;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.Scalars;
import dev.spindle.core.codec.Tags;
import dev.spindle.core.codec.Words;
import org.jspecify.annotations.Nullable;

/**
 * Turns encoded keys of one class into unsigned words that are ordered as {@code compareTo} orders
 * the keys.
 */
enum KeyPrefix {
  INTEGER,
  LONG,
  DOUBLE,

  /** Seven characters of strings that are all Latin-1, and then how many remain, up to eight. */
  LATIN1,

  /** Three characters of any strings, and then how many remain, up to four. */
  UTF16;

  static @Nullable KeyPrefix forTag(int tag) {
    if (Tags.isString(tag)) {
      return tag == Tags.UTF16 ? UTF16 : LATIN1;
    }
    if (Tags.isLong(tag)) {
      return LONG;
    }
    if (Tags.isInt(tag)) {
      return INTEGER;
    }
    return tag == Tags.DOUBLE ? DOUBLE : null;
  }

  /** The prefix that suits both this one's keys and the other's, if there is one. */
  @Nullable KeyPrefix widenedFor(@Nullable KeyPrefix other) {
    if (other == this) {
      return this;
    }
    return other != null && charactersPerWord() > 0 && other.charactersPerWord() > 0 ? UTF16 : null;
  }

  int charactersPerWord() {
    return switch (this) {
      case LATIN1 -> 7;
      case UTF16 -> 3;
      case INTEGER, LONG, DOUBLE -> 0;
    };
  }

  /** Whether keys that share this word may still differ further on. */
  boolean continuesAfter(long word) {
    return charactersPerWord() > 0 && (word & 0xFF) > charactersPerWord();
  }

  /** Reads the key at {@code in}, leaving out the first {@code skipped} characters of a string. */
  long word(ByteInput in, int skipped) {
    int tag = in.readByte();
    return switch (this) {
      case INTEGER -> in.readCompact(tag - Tags.INT) ^ Long.MIN_VALUE;
      case LONG -> in.readCompact(tag - Tags.LONG) ^ Long.MIN_VALUE;
      case DOUBLE -> {
        long bits = in.readLong();
        yield bits ^ ((bits >> 63) | Long.MIN_VALUE);
      }
      case LATIN1 -> {
        int remaining = Scalars.readStringLength(tag, in) - skipped;
        long characters =
            Words.getPartial(in.array(), in.position() + skipped, Math.min(remaining, 7));
        yield Long.reverseBytes(characters) | Math.min(remaining, 8);
      }
      case UTF16 -> wideWord(tag, in, skipped);
    };
  }

  private static long wideWord(int tag, ByteInput in, int skipped) {
    int remaining = Scalars.readStringLength(tag, in) - skipped;
    in.skip(tag == Tags.UTF16 ? 2 * skipped : skipped);
    long word = Math.min(remaining, 4);
    for (int i = 0; i < Math.min(remaining, 3); i++) {
      long character = tag == Tags.UTF16 ? in.readChar() : in.readByte();
      word |= character << (48 - 16 * i);
    }
    return word;
  }
}
