package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The broadcast values that one executor has fetched. Thread-safe. */
public final class BroadcastCache {
  private final Codecs codecs;
  private final ClusterLink link;
  private final Map<Integer, Slot> slots = new ConcurrentHashMap<>();

  public BroadcastCache(Codecs codecs, ClusterLink link) {
    this.codecs = codecs;
    this.link = link;
  }

  /** The first caller fetches the value, and the others wait for it. */
  public @Nullable Object get(int id) {
    return slots.computeIfAbsent(id, Slot::new).get();
  }

  public void remove(int id) {
    slots.remove(id);
  }

  private final class Slot {
    private final int id;
    private boolean loaded;
    private @Nullable Object value;

    Slot(int id) {
      this.id = id;
    }

    synchronized @Nullable Object get() {
      if (!loaded) {
        value = codecs.fromBytes(fetch());
        loaded = true;
      }
      return value;
    }

    private byte[] fetch() {
      try (InputStream bytes =
          link.fetchBlock(new BlockId(BlockId.Kind.BROADCAST, id, 0))
              .orElseThrow(
                  () -> new IOException("the driver no longer has it; was it destroyed?"))) {
        return bytes.readAllBytes();
      } catch (IOException e) {
        throw new SpindleException("Cannot fetch broadcast " + id + ": " + e.getMessage(), e);
      }
    }
  }
}
