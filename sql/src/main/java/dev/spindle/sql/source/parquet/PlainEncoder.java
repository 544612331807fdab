package dev.spindle.sql.source.parquet;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Writes what {@link PlainValues} reads. It works on physical values: bytes, or longs that for
 * floating types hold their bits.
 */
final class PlainEncoder {
  private final PrimitiveType type;
  private final PrimitiveTypeName name;

  PlainEncoder(PrimitiveType type) {
    this.type = type;
    name = type.getPrimitiveTypeName();
  }

  /** Writes the boolean that has {@code index} others before it. */
  static void writeBoolean(int bit, int index, ByteOutput out) {
    if (index % Byte.SIZE == 0) {
      out.writeByte(0);
    }
    out.array()[out.size() - 1] |= (byte) (bit << (index % Byte.SIZE));
  }

  Vector toPhysical(Vector values, int count) {
    if (values instanceof DoubleVector reals) {
      double[] numbers = reals.values();
      long[] bits = new long[count];
      for (int row = 0; row < count; row++) {
        bits[row] =
            name == PrimitiveTypeName.FLOAT
                ? Float.floatToRawIntBits((float) numbers[row])
                : Double.doubleToRawLongBits(numbers[row]);
      }
      return new LongVector(bits, null);
    } else if (name == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      return decimalBytes(values, count);
    } else if (type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time
        && time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS) {
      return new LongVector(
          Arrays.stream(((LongVector) values).values(), 0, count)
              .map(micros -> Math.floorDiv(micros, 1000))
              .toArray(),
          null);
    }
    return values;
  }

  /** What {@link #write} would take, for any type that has a dictionary. */
  long bytes(Vector physical, int count) {
    return physical.bytes(count) + (long) count * (PlainValues.width(type) - Long.BYTES);
  }

  void write(Vector physical, int count, ByteOutput out) {
    if (physical instanceof BytesVector bytes) {
      for (int row = 0; row < count; row++) {
        if (name == PrimitiveTypeName.BINARY) {
          out.writeInt(bytes.lengths()[row]);
        }
        out.write(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
      }
      return;
    }
    long[] values = ((LongVector) physical).values();
    if (name == PrimitiveTypeName.INT64 || name == PrimitiveTypeName.DOUBLE) {
      int at = out.claim((long) count * Long.BYTES);
      ByteBuffer.wrap(out.array(), at, count * Long.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .put(values, 0, count);
      return;
    }
    for (int row = 0; row < count; row++) {
      if (name == PrimitiveTypeName.BOOLEAN) {
        writeBoolean((int) values[row], row, out);
      } else if (name == PrimitiveTypeName.INT96) {
        writeInt96(values[row], out);
      } else {
        out.writeInt((int) values[row]);
      }
    }
  }

  Statistics<?> statistics(Vector logical, Vector physical, int count, int nulls) {
    Statistics<?> statistics = Statistics.createStats(type);
    statistics.incrementNumNulls(nulls);
    if (logical instanceof DoubleVector) {
      // All of them, since the library has its own rules for NaN and for the sign of zero.
      for (int row = 0; row < count; row++) {
        update(statistics, physical, row);
      }
    } else if (count > 0) {
      int least = 0;
      int greatest = 0;
      for (int row = 1; row < count; row++) {
        if (logical.compare(row, logical, greatest) > 0) {
          greatest = row;
        } else if (logical.compare(row, logical, least) < 0) {
          least = row;
        }
      }
      update(statistics, physical, least);
      update(statistics, physical, greatest);
    }
    return statistics;
  }

  private void update(Statistics<?> statistics, Vector physical, int row) {
    if (physical instanceof BytesVector bytes) {
      statistics.updateStats(
          Binary.fromReusedByteArray(bytes.data(), bytes.starts()[row], bytes.lengths()[row]));
      return;
    }
    long value = ((LongVector) physical).values()[row];
    switch (name) {
      case BOOLEAN -> statistics.updateStats(value != 0);
      case INT32 -> statistics.updateStats((int) value);
      case FLOAT -> statistics.updateStats(Float.intBitsToFloat((int) value));
      case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(value));
      case INT96 -> {
        ByteOutput bytes = new ByteOutput(PlainValues.width(type));
        writeInt96(value, bytes);
        statistics.updateStats(Binary.fromConstantByteArray(bytes.toByteArray()));
      }
      default -> statistics.updateStats(value);
    }
  }

  private static void writeInt96(long micros, ByteOutput out) {
    out.writeLong(Math.floorMod(micros, Dates.DAY) * PlainValues.NANOS_PER_MICRO);
    out.writeInt((int) Dates.dayOf(micros) + PlainValues.JULIAN_DAY_OF_EPOCH);
  }

  /** A two's complement of the type's length, most significant byte first. */
  private Vector decimalBytes(Vector values, int count) {
    int length = type.getTypeLength();
    long[] small = Decimals.small(values);
    byte[] data = new byte[count * length];
    for (int row = 0; row < count; row++) {
      int end = (row + 1) * length;
      if (values instanceof WideVector wide && !wide.isSmall(row)) {
        byte[] digits = wide.unscaled(row).toByteArray();
        Arrays.fill(data, end - length, end, (byte) (digits[0] >> Byte.SIZE));
        System.arraycopy(digits, 0, data, end - digits.length, digits.length);
      } else {
        long rest = small[row];
        for (int at = end - 1; at >= end - length; at--, rest >>= Byte.SIZE) {
          data[at] = (byte) rest;
        }
      }
    }
    return new PlainValues(type, data, 0, data.length).read(count);
  }
}
