package dev.spindle.core.codec;

import dev.spindle.core.codec.ValueCodec.Kind;
import dev.spindle.core.common.Unchecked;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes values, each of which delimits itself and depends on no other. Not thread-safe. After an
 * exception the output is as it was before, and the encoder can be used again.
 */
public final class Encoder {
  /** Keeps the reader well within a thread's stack. */
  private static final int MAX_DEPTH = 500;

  /** Below this depth tuples are shared, or a tower of pairs could double in size at each level. */
  private static final int REPEATED_TUPLE_DEPTH = 8;

  /** Shorter strings cost less to repeat than to look up. */
  private static final int SHARED_STRING_LENGTH = 256;

  private final Codecs codecs;
  private final IdentityHashMap<Class<?>, ClassEntry> entries = new IdentityHashMap<>(4);
  private final List<ClassEntry> classTable = new ArrayList<>();
  private final SeenObjects seen = new SeenObjects();
  private @Nullable SerialProbe probe;
  private @Nullable RecentTexts recentTexts;

  // The state of the value that is being written.
  private int start;
  private int depth;
  private boolean hasReferences;
  private boolean hasCycle;
  private boolean needsCompleteParts;
  private @Nullable Class<?> withoutCodec;

  Encoder(Codecs codecs) {
    this.codecs = codecs;
  }

  /** Throws {@link NotSerializableFailure} if the value holds something that cannot be encoded. */
  public void write(@Nullable Object value, ByteOutput out) {
    if (!Scalars.tryWrite(value, out)) {
      writeStructured(Unchecked.cast(value), out);
    }
  }

  /**
   * Names the classes in all values so far. A reader in another JVM needs this before the values.
   */
  public void writeClassTable(ByteOutput out) {
    ValueCodec.writeNumber(classTable.size(), out);
    for (ClassEntry entry : classTable) {
      out.writeLong(entry.hash());
      Scalars.writeString(entry.type().getName(), out);
    }
  }

  private void writeStructured(Object value, ByteOutput out) {
    if (!tryWriteWithCodecs(value, out)) {
      SlowValues.count(withoutCodec != null ? withoutCodec : value.getClass());
      withoutCodec = null;
      codecs.fallback.write(value, out);
    }
  }

  /** Writes a value that is no scalar, or nothing if it does not suit the codecs. */
  boolean tryWriteWithCodecs(Object value, ByteOutput out) {
    start = out.size();
    depth = 0;
    hasReferences = false;
    hasCycle = false;
    needsCompleteParts = false;
    boolean written = false;
    try {
      writeObject(value, out);
      written = !hasReferences || tryMarkAsGraph(out);
      return written;
    } catch (Unsuited e) {
      return false;
    } finally {
      seen.clear();
      if (!written) {
        out.truncate(start);
      }
    }
  }

  private boolean tryMarkAsGraph(ByteOutput out) {
    if (hasCycle && needsCompleteParts) {
      return false; // A comparator or a constructor could be shown a half-read object.
    }
    int end = out.claim(1);
    System.arraycopy(out.array(), start, out.array(), start + 1, end - start);
    out.array()[start] = (byte) (hasCycle ? StructuredTags.CYCLIC_GRAPH : StructuredTags.GRAPH);
    return true;
  }

  /** Writes a field or an element of the current value. */
  void writePart(@Nullable Object part, ByteOutput out) {
    if (part instanceof String text && text.length() >= SHARED_STRING_LENGTH) {
      writeLongString(text, out);
    } else {
      writeTupleElement(part, out);
    }
  }

  void writeTupleElement(@Nullable Object element, ByteOutput out) {
    if (!Scalars.tryWrite(element, out)) {
      writeObject(Unchecked.cast(element), out);
    }
  }

  RecentTexts recentTexts() {
    if (recentTexts == null) {
      recentTexts = new RecentTexts();
    }
    return recentTexts;
  }

  SerialProbe probe() {
    if (probe == null) {
      probe = SerialProbe.create();
    }
    return probe;
  }

  private void writeLongString(String text, ByteOutput out) {
    int index = seen.add(text, out.size() - start);
    if (index < 0) {
      writeReference(~index, out);
    } else {
      Scalars.writeString(text, out);
    }
  }

  private void writeObject(Object value, ByteOutput out) {
    if (value.getClass() == Tuple2.class && depth < REPEATED_TUPLE_DEPTH) {
      Tuple2<?, ?> pair = (Tuple2<?, ?>) value;
      out.writeByte(StructuredTags.TUPLE2);
      depth++;
      writeTupleElement(pair._1(), out);
      writeTupleElement(pair._2(), out);
      depth--;
    } else {
      writeWithCodec(value, out);
    }
  }

  private void writeWithCodec(Object value, ByteOutput out) {
    ClassEntry entry = entries.get(value.getClass());
    if (entry == null) {
      entry = meet(value.getClass());
    }
    ValueCodec codec = entry.codec();
    if (codec == null || depth >= MAX_DEPTH) {
      withoutCodec = value.getClass();
      throw new Unsuited();
    }
    Kind kind = codec.kind;
    boolean tracked =
        kind != Kind.VALUE
            && !(kind == Kind.LEAF && depth == 0)
            && !(kind == Kind.TUPLE && depth < REPEATED_TUPLE_DEPTH);
    int index = tracked ? seen.add(value, out.size() - start) : 0;
    if (index < 0) {
      writeRepeat(~index, kind, out);
      return;
    }
    needsCompleteParts |= kind == Kind.ASSEMBLED;
    out.writeByte(entry.tag());
    if (entry.tag() == StructuredTags.OBJECT) {
      out.writeLong(entry.hash());
    }
    depth++;
    codec.write(value, this, out);
    depth--;
    if (tracked) {
      seen.finish(index);
    }
  }

  private void writeRepeat(int index, Kind kind, ByteOutput out) {
    if (!seen.isFinished(index)) {
      if (kind != Kind.FILLED) {
        throw new Unsuited();
      }
      hasCycle = true;
    }
    writeReference(index, out);
  }

  private void writeReference(int index, ByteOutput out) {
    hasReferences = true;
    out.writeByte(StructuredTags.REFERENCE);
    ValueCodec.writeNumber(seen.offset(index), out);
  }

  private ClassEntry meet(Class<?> type) {
    ClassEntry entry = codecs.registry.entryFor(type);
    // The constants of one enum may have several classes, which share an entry.
    if (entries.put(entry.type(), entry) == null
        && entry.tag() == StructuredTags.OBJECT
        && entry.codec() != null) {
      classTable.add(entry);
    }
    entries.put(type, entry);
    return entry;
  }
}
