package dev.spindle.yarn.security;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings new delegation tokens to the ApplicationMaster and to executors. Thread-safe. */
public final class TokenFeed {
  private final Consumer<byte[]> master;
  private Consumer<byte[]> executors = tokens -> {};
  private byte @Nullable [] latest;

  public TokenFeed(Consumer<byte[]> master) {
    this.master = master;
  }

  public synchronized void publish(byte[] tokens) {
    latest = tokens;
    master.accept(tokens);
    executors.accept(tokens);
  }

  /** Sends the latest tokens and all later ones here, instead of to an earlier context. */
  public synchronized void passOnTo(Consumer<byte[]> contextsExecutors) {
    executors = contextsExecutors;
    if (latest != null) {
      executors.accept(latest);
    }
  }
}
