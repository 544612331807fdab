package dev.spindle.executor.transport;

import dev.spindle.core.common.Threads;
import io.grpc.Metadata;
import io.grpc.ServerStreamTracer;
import io.grpc.Status;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process when the transport runs out of memory. gRPC would swallow the error, leaving a
 * lost message or a broken stream that looks like somebody else's failure.
 */
public final class OutOfMemory {
  public static final int EXIT_CODE = 52;

  private static final int MAX_CAUSES = 16;

  /** Made in advance, while there is memory. */
  private static final byte[] MESSAGE =
      ("Spindle is ending this process: it ran out of memory while sending or receiving. Raise"
              + " spark.executor.memory or spark.driver.memory, or collect less data at once. For direct"
              + " memory, raise -XX:MaxDirectMemorySize in the extra Java options.\n")
          .getBytes(StandardCharsets.UTF_8);

  private static final byte[] THRASHING_MESSAGE =
      "Spindle is ending this process: it does little but collect garbage. Raise spark.executor.memory.\n"
          .getBytes(StandardCharsets.UTF_8);

  /** Shutdown hooks may need the transport's threads, so none of those may wait for them. */
  private static final Thread EXIT =
      Threads.daemons("exit").newThread(() -> System.exit(EXIT_CODE));

  private static final AtomicBoolean ENDING = new AtomicBoolean();

  private OutOfMemory() {}

  /** Starts to end the process if {@code failure} or one of its causes is a lack of memory. */
  public static void exitIfBehind(@Nullable Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
      if (cause instanceof OutOfMemoryError error) {
        exit(error);
        return;
      }
      cause = cause.getCause();
    }
  }

  /** Ends the process at once, since shutdown hooks would need memory. */
  public static void haltForThrashing() {
    try {
      System.err.write(THRASHING_MESSAGE, 0, THRASHING_MESSAGE.length);
    } finally {
      Runtime.getRuntime().halt(EXIT_CODE);
    }
  }

  /** Whether the process is on its way out, in which case no other exit code should be chosen. */
  public static boolean isEndingProcess() {
    return ENDING.get();
  }

  /** Sees the errors that end a server's calls, which gRPC hides from the service. */
  static ServerStreamTracer.Factory serverWatch() {
    return new ServerStreamTracer.Factory() {
      @Override
      public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
        return new ServerStreamTracer() {
          @Override
          public void streamClosed(Status status) {
            exitIfBehind(status.getCause());
          }
        };
      }
    };
  }

  private static void exit(OutOfMemoryError error) {
    if (ENDING.getAndSet(true)) {
      return;
    }
    try {
      System.err.write(MESSAGE, 0, MESSAGE.length);
      System.err.println(error);
      EXIT.start();
    } catch (OutOfMemoryError again) {
      Runtime.getRuntime().halt(EXIT_CODE);
    }
  }
}
