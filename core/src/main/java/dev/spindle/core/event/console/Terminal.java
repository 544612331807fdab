package dev.spindle.core.event.console;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** One line of a terminal that is drawn over again and again. Not thread-safe. */
public final class Terminal {
  private static final int BAR_WIDTH = 20;
  private static final String ERASE_BELOW = "\033[J";

  /** Down and up first, since a saved position would be wrong after the screen has scrolled. */
  private static final String VISIT_NEXT_LINE = "\033D\033[A\0337\033D\r";

  private static final String COME_BACK = "\0338";

  // With wrapping off, the terminal cuts the line at its own width.
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final PrintStream out;
  private boolean drawn;

  public Terminal(PrintStream out) {
    this.out = out;
  }

  /** Empty if standard error is a file or a pipe, or if the system does not tell. */
  public static Optional<Terminal> onStandardError() {
    try {
      // System.console() speaks of standard input and output, which are often redirected.
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      boolean isTerminal = device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
      return isTerminal && !"dumb".equals(System.getenv("TERM"))
          ? Optional.of(new Terminal(System.err))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Draws below the cursor and leaves that where it was, so that other output stays whole. */
  public void draw(double fraction, String text) {
    int filled = (int) (Math.max(0, Math.min(1, fraction)) * BAR_WIDTH);
    String line = "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + text;
    out.print(ERASE_BELOW + VISIT_NEXT_LINE + WRAP_OFF + line + WRAP_ON + COME_BACK);
    out.flush();
    drawn = true;
  }

  public void erase() {
    if (drawn) {
      out.print(ERASE_BELOW);
      out.flush();
      drawn = false;
    }
  }
}
