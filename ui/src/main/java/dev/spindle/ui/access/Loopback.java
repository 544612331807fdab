package dev.spindle.ui.access;

import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import java.util.regex.Pattern;

/** Guards a server that is meant for its own machine alone. */
public final class Loopback {
  private static final Pattern NAMES =
      Pattern.compile("localhost|127(\\.[0-9]+){3}|\\[[0:]+1]", Pattern.CASE_INSENSITIVE);

  private Loopback() {}

  /** Any web site could otherwise point its own name at loopback, and have a browser read this. */
  public static void checkName(Call call) {
    if (!NAMES.matcher(call.host()).matches()) {
      throw Refusal.forbidden("This server answers only under the name localhost or 127.0.0.1.");
    }
  }
}
