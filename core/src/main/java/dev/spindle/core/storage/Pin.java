package dev.spindle.core.storage;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.task.RunningTask;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.logging.log4j.LogManager;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a block's content from being evicted or freed. Any thread may close it, any number of
 * times.
 */
final class Pin implements Closeable {
  private @Nullable BlockContent content;
  private @Nullable Runnable release;
  private @Nullable InputStream stream;

  Pin(BlockContent content, Runnable release) {
    this.content = content;
    this.release = release;
  }

  synchronized BlockContent content() {
    return requireNonNull(content, "The block is no longer pinned");
  }

  /** Has the task close this pin, unless that happens sooner. */
  Pin heldBy(RunningTask task) {
    Runnable forget = task.listeners().closeAtEnd(this);
    synchronized (this) {
      Runnable unpin = release;
      if (unpin != null) {
        release =
            () -> {
              forget.run();
              unpin.run();
            };
      }
    }
    return this;
  }

  /** Opens the content, once. Closing either the stream or the pin closes both. */
  InputStream open(Codecs codecs) throws IOException {
    InputStream opened;
    try {
      opened = content().open(codecs);
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
    synchronized (this) {
      stream = opened;
    }
    return new FilterInputStream(opened) {
      @Override
      public void close() {
        Pin.this.close();
      }
    };
  }

  @Override
  public void close() {
    InputStream open;
    Runnable action;
    synchronized (this) {
      open = stream;
      action = release;
      stream = null;
      release = null;
      content = null;
    }
    if (action == null) {
      return;
    }
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      LogManager.getLogger(Pin.class)
          .warn("Cannot close a block after reading it: {}", e.toString());
    }
    action.run();
  }
}
