package dev.spindle.sql.function.kernel;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.NestedVector;
import dev.spindle.sql.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A function's evaluated arguments, at one row. Each method takes an argument's position. */
public final class Cursor {
  private final Vector[] vectors;
  private final byte[][] copies;
  private final int[] copiedFrom;
  int row;

  Cursor(Vector[] vectors) {
    this.vectors = vectors;
    this.copies = new byte[vectors.length][];
    this.copiedFrom = new int[vectors.length];
  }

  public int row() {
    return row;
  }

  public int count() {
    return vectors.length;
  }

  public Vector vector(int index) {
    return vectors[index];
  }

  public boolean isNull(int index) {
    return vectors[index].isNull(row);
  }

  public @Nullable Object get(int index) {
    return vectors[index].get(row);
  }

  public long number(int index) {
    return ((LongVector) vectors[index]).values()[row];
  }

  public int integer(int index) {
    return (int) number(index);
  }

  public double real(int index) {
    return ((DoubleVector) vectors[index]).values()[row];
  }

  public BigDecimal decimal(int index, int scale) {
    return Decimals.get(vectors[index], row, scale);
  }

  public String text(int index) {
    return ((BytesVector) vectors[index]).text(row);
  }

  /** The array in which a string lies, from {@link #start} up to {@link #end}. */
  public byte[] data(int index) {
    return ((BytesVector) vectors[index]).data();
  }

  public int start(int index) {
    return ((BytesVector) vectors[index]).starts()[row];
  }

  public int length(int index) {
    return ((BytesVector) vectors[index]).lengths()[row];
  }

  public int end(int index) {
    return start(index) + length(index);
  }

  /** A string's bytes, which must not be changed. Those of a constant are copied only once. */
  public byte[] bytes(int index) {
    byte[] copy = copies[index];
    if (copy == null || copiedFrom[index] != start(index) || copy.length != length(index)) {
      copy = Arrays.copyOfRange(data(index), start(index), end(index));
      copies[index] = copy;
      copiedFrom[index] = start(index);
    }
    return copy;
  }

  public void copyTo(int index, ByteOutput out) {
    out.write(data(index), start(index), length(index));
  }

  public @Nullable Object[] parts(int index) {
    return ((NestedVector) vectors[index]).parts(row);
  }
}
