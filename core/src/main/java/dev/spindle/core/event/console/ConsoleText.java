package dev.spindle.core.event.console;

import dev.spindle.core.common.Times;

/** Wording for the lines that the driver and the submitting command print. */
public final class ConsoleText {
  private ConsoleText() {}

  /**
   * Makes one harmless line of text that holds a user's names. Workflow schedulers take anything
   * like {@code application_1} in the output for the application to track and kill.
   */
  public static String of(String text) {
    return text.replaceAll("\\p{Cc}", " ").replaceAll("(?<=application)(?=[0-9_])", " ");
  }

  public static String timeLeft(long millis) {
    long seconds = Math.max(1, (millis + 500) / 1000);
    return "about " + (seconds < 60 ? seconds + " s" : Times.format(1000 * seconds)) + " left";
  }
}
