package dev.spindle.core.lineage;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.page.EncodedList;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.WhileNotAborted;
import java.util.AbstractList;
import java.util.List;

/**
 * A list on the driver. A split is the bytes of an {@link EncodedList}, made when a task needs it.
 */
final class ListSource<T> implements Source<byte[], T> {
  private final List<T> records;
  private final int slices;
  private final Codecs codecs;

  ListSource(List<T> records, int slices, Codecs codecs) {
    this.records = records;
    this.slices = slices;
    this.codecs = codecs;
  }

  @Override
  public List<byte[]> listSplits() {
    return new AbstractList<>() {
      @Override
      public byte[] get(int slice) {
        try {
          return EncodedList.of(
                  Cursor.of(records.subList(start(slice), start(slice + 1)).iterator()), codecs)
              .bytes();
        } catch (Exception e) {
          throw Unchecked.rethrow(e);
        }
      }

      @Override
      public int size() {
        return slices;
      }
    };
  }

  @Override
  public Reader<byte[], T> reader() {
    return new SliceReader<>();
  }

  private int start(int slice) {
    return (int) ((long) slice * records.size() / slices);
  }

  private record SliceReader<T>() implements Reader<byte[], T> {
    @Override
    public Cursor<T> open(byte[] split, RunningTask task) {
      return new EncodedList<T>(split).open(task.codecs()).filter(new WhileNotAborted<>(task));
    }
  }
}
