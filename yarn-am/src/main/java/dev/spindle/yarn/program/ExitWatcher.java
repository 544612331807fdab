package dev.spindle.yarn.program;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns the status with which the JVM is exiting, which Java does not tell shutdown hooks.
 *
 * <p>Hooks are started by the very thread that called {@code System.exit}, so this one reads the
 * status from that thread's stack instead of starting. It needs {@code java.lang} to be open.
 */
public final class ExitWatcher extends Thread {
  private final CompletableFuture<ProgramEnd> end = new CompletableFuture<>();
  private volatile String failure = "";

  /** For shutdown hooks, provided that this is registered as one too. */
  public ProgramEnd awaitEnd() {
    return end.join();
  }

  boolean hasEnded() {
    return end.isDone();
  }

  void mainFailed(String report) {
    failure = report;
  }

  @Override
  public synchronized void start() {
    try {
      Class<?> liveFrame = Class.forName("java.lang.LiveStackFrame");
      List<StackFrame> frames =
          ((StackWalker) call(liveFrame, "getStackWalker", null)).walk(Stream::toList);
      Optional<StackFrame> exit = find(frames, "java.lang.Shutdown", "exit");
      if (exit.isEmpty()) { // The last thread that kept the JVM alive has ended.
        end.complete(new ProgramEnd(0, failure, false));
        return;
      }
      Object firstArgument = ((Object[]) call(liveFrame, "getLocals", exit.get()))[0];
      Class<?> slot = Class.forName("java.lang.LiveStackFrame$PrimitiveSlot");
      int status = (int) ((Long) call(slot, "longValue", firstArgument) & 0xff);
      boolean bySignal = find(frames, "java.lang.Runtime", "exit").isEmpty();
      end.complete(new ProgramEnd(status, failure, bySignal));
    } catch (ReflectiveOperationException | RuntimeException e) {
      end.complete(new ProgramEnd(1, "Its real exit status could not be read: " + e, false));
    }
  }

  private static Optional<StackFrame> find(List<StackFrame> frames, String type, String method) {
    return frames.stream()
        .filter(frame -> frame.getClassName().equals(type) && frame.getMethodName().equals(method))
        .findFirst();
  }

  private static Object call(Class<?> type, String name, @Nullable Object target)
      throws ReflectiveOperationException {
    Method method = type.getDeclaredMethod(name);
    method.setAccessible(true);
    return method.invoke(target);
  }
}
