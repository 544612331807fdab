package dev.spindle.core.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Reads what an {@link Encoder} wrote. Not thread-safe. It can be used again after an exception.
 */
public final class Decoder {
  private static final int RECENT_CLASSES = 16;

  private final Codecs codecs;
  private final @Nullable ClassEntry[] recent = new ClassEntry[RECENT_CLASSES];
  private @Nullable RecentTexts recentTexts;

  /** Set only while a value with references is being read. */
  private @Nullable ReadObjects graph;

  Decoder(Codecs codecs) {
    this.codecs = codecs;
  }

  public @Nullable Object read(ByteInput in) {
    int tag = in.readByte();
    return Tags.isScalar(tag) ? Scalars.read(tag, in) : readStructured(tag, in);
  }

  /**
   * Reads what {@link Encoder#writeClassTable} wrote, for all decoders of the same {@link Codecs}.
   */
  public void readClassTable(ByteInput in) {
    for (int left = ValueCodec.readInt(in); left > 0; left--) {
      codecs.registry.learn(in.readLong(), ValueCodec.readText(in));
    }
  }

  /** Reads a field or an element of the current value. */
  @Nullable Object readPart(ByteInput in) {
    return graph == null ? read(in) : readInGraph(graph, in);
  }

  /** Lets the parts of an object refer to it. Must come before any of them is read. */
  <T> T created(T object) {
    if (graph != null) {
      graph.setLast(object);
    }
    return object;
  }

  /** Whether a part that has been read may still lack some of its own, and so cannot be hashed. */
  boolean isInCycle() {
    return graph != null && graph.cyclic;
  }

  /** Puts off filling a hash table until all objects of a cyclic value are complete. */
  void refillAtEnd(Runnable refill) {
    Objects.requireNonNull(graph).refills.add(refill);
  }

  RecentTexts recentTexts() {
    if (recentTexts == null) {
      recentTexts = new RecentTexts();
    }
    return recentTexts;
  }

  private Object readStructured(int tag, ByteInput in) {
    if (tag == StructuredTags.TUPLE2) {
      return new Tuple2<>(readPart(in), readPart(in));
    }
    if (tag == StructuredTags.OBJECT) {
      return codecFor(in.readLong()).read(this, in);
    }
    if (tag <= StructuredTags.DOUBLES) {
      return ClassRegistry.codecForTag(tag).read(this, in);
    }
    if (tag == StructuredTags.GRAPH || tag == StructuredTags.CYCLIC_GRAPH) {
      return readGraph(tag == StructuredTags.CYCLIC_GRAPH, in);
    }
    return codecs.fallback.read(tag, in);
  }

  private ValueCodec codecFor(long hash) {
    int slot = (int) (hash >>> 32) & (RECENT_CLASSES - 1);
    ClassEntry entry = recent[slot];
    if (entry == null || entry.hash() != hash) {
      entry = codecs.registry.entryFor(hash);
      recent[slot] = entry;
    }
    return Objects.requireNonNull(entry.codec());
  }

  private Object readGraph(boolean cyclic, ByteInput in) {
    ReadObjects objects = new ReadObjects(in.position(), cyclic);
    graph = objects;
    try {
      Object value = Objects.requireNonNull(readPart(in));
      // Twice, because a key's hash may depend on a table that is filled after the key's own.
      objects.refills.forEach(Runnable::run);
      objects.refills.forEach(Runnable::run);
      return value;
    } finally {
      graph = null;
    }
  }

  private @Nullable Object readInGraph(ReadObjects objects, ByteInput in) {
    int position = in.position();
    int tag = in.readByte();
    if (tag == StructuredTags.REFERENCE) {
      return objects.at(ValueCodec.readInt(in));
    }
    boolean longString = tag == Tags.LONG_LATIN1 || tag == Tags.UTF16;
    if (Tags.isScalar(tag) && !longString) {
      return Scalars.read(tag, in);
    }
    int index = objects.add(position);
    Object object = longString ? Scalars.readString(tag, in) : readStructured(tag, in);
    objects.set(index, object);
    return object;
  }

  /** The objects of one value, in the order of their offsets. */
  private static final class ReadObjects {
    final boolean cyclic;
    final List<Runnable> refills = new ArrayList<>();
    private final int start;
    private int[] offsets = new int[8];
    private @Nullable Object[] objects = new Object[8];
    private int size;

    ReadObjects(int start, boolean cyclic) {
      this.cyclic = cyclic;
      this.start = start;
    }

    int add(int position) {
      if (size == offsets.length) {
        offsets = Arrays.copyOf(offsets, 2 * size);
        objects = Arrays.copyOf(objects, 2 * size);
      }
      offsets[size] = position - start;
      return size++;
    }

    void set(int index, Object object) {
      objects[index] = object;
    }

    void setLast(Object object) {
      objects[size - 1] = object;
    }

    Object at(int offset) {
      return Objects.requireNonNull(objects[Arrays.binarySearch(offsets, 0, size, offset)]);
    }
  }
}
