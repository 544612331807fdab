package dev.spindle.core.page;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import java.util.zip.CRC32C;

/**
 * What precedes a page's body in a file or on the wire, as six 4-byte numbers.
 *
 * <pre>
 * | stored length | raw length | records length | count | CRC32C of body | CRC32C of these five |
 * </pre>
 *
 * The raw body is the records and then their class table; it is stored as LZ4 where the two lengths
 * differ. A negative count marks the end of a stream, or a failure whose body is a message.
 */
record PageHeader(int storedLength, int rawLength, int recordsLength, int count, int bodyChecksum) {
  static final int BYTES = 24;
  static final int END = -1;
  static final int FAILURE = -2;
  private static final int CHECKED_BYTES = BYTES - Integer.BYTES;

  static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  static PageHeader parse(byte[] bytes) throws DamagedDataException {
    if (Words.getInt(bytes, CHECKED_BYTES) != checksum(bytes, CHECKED_BYTES)) {
      throw new DamagedDataException("a page header does not match its checksum");
    }
    ByteInput in = new ByteInput(bytes);
    return new PageHeader(in.readInt(), in.readInt(), in.readInt(), in.readInt(), in.readInt());
  }

  byte[] toBytes() {
    ByteOutput out = new ByteOutput(BYTES);
    out.writeInt(storedLength);
    out.writeInt(rawLength);
    out.writeInt(recordsLength);
    out.writeInt(count);
    out.writeInt(bodyChecksum);
    out.writeInt(checksum(out.array(), CHECKED_BYTES));
    return out.array();
  }
}
