package dev.spindle.core.common;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes the engine's threads, none of which keeps a JVM alive. */
public final class Threads {
  private static final long DEFAULT_STACK = 0;

  private Threads() {}

  /** Returns a factory of daemon threads named {@code spindle-name-1}, {@code -2} and so on. */
  public static ThreadFactory daemons(String name) {
    return daemons(name, DEFAULT_STACK);
  }

  public static ThreadFactory daemons(String name, long stackBytes) {
    AtomicInteger count = new AtomicInteger();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return work -> {
      String threadName = "spindle-" + name + "-" + count.incrementAndGet();
      Thread thread = new Thread(null, work, threadName, stackBytes);
      thread.setDaemon(true);
      thread.setContextClassLoader(loader);
      return thread;
    };
  }
}
