package dev.spindle.core.common;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;

/** Says what this JVM's threads are doing. */
public final class ThreadDump {
  private static final int MOST_FRAMES = 200;
  private static final int MOST_CHARACTERS = 1 << 20;

  private ThreadDump() {}

  /**
   * Returns a paragraph for each thread: its name, its state with the lock that it waits for, and
   * then its frames, one to a line. The text fits in one message.
   */
  public static String take() {
    ThreadInfo[] threads =
        ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, MOST_FRAMES);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < threads.length; i++) {
      if (text.length() > MOST_CHARACTERS) {
        return text.append(threads.length - i).append(" more threads\nnot shown\n\n").toString();
      }
      describe(threads[i], text);
    }
    return text.toString();
  }

  private static void describe(ThreadInfo thread, StringBuilder text) {
    text.append(oneLine(thread.getThreadName())).append('\n').append(thread.getThreadState());
    if (thread.getLockName() != null) {
      text.append(" on ").append(thread.getLockName());
    }
    if (thread.getLockOwnerName() != null) {
      text.append(", held by ").append(oneLine(thread.getLockOwnerName()));
    }
    text.append('\n');
    for (StackTraceElement frame : thread.getStackTrace()) {
      text.append("at ").append(frame).append('\n');
    }
    text.append('\n');
  }

  private static String oneLine(String name) {
    return name.isBlank() ? "(unnamed)" : name.replace('\n', ' ');
  }
}
