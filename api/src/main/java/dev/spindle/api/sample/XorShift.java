package dev.spindle.api.sample;

import java.nio.ByteBuffer;
import java.util.Random;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Marsaglia's 64-bit xorshift generator, with its seed scrambled so that neighbouring seeds differ.
 * For one thread.
 */
public final class XorShift extends Random {
  private static final int SCRAMBLE_SEED = 0x3c074a61;

  private long state;

  public XorShift(long seed) {
    super(seed);
    byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(seed).array();
    int low = MurmurHash3.hash32x86(bytes, 0, bytes.length, SCRAMBLE_SEED);
    int high = MurmurHash3.hash32x86(bytes, 0, bytes.length, low);
    state = ((long) high << Integer.SIZE) | Integer.toUnsignedLong(low);
  }

  @Override
  protected int next(int bits) {
    state ^= state << 21;
    state ^= state >>> 35;
    state ^= state << 4;
    return (int) (state & ((1L << bits) - 1));
  }
}
