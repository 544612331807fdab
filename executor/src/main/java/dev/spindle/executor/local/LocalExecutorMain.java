package dev.spindle.executor.local;

import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.executor.process.ExecutorMain;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.Preloader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/**
 * The main class of a local cluster's executors. It reads its launch description and the key from
 * standard input, where no other user can see them, and which lets it start before the driver has
 * either.
 */
public final class LocalExecutorMain {
  private LocalExecutorMain() {}

  public static void main(String[] args) throws IOException {
    Preloader.start();
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    String description = input.readLine();
    String key = input.readLine();
    if (description == null || key == null) {
      System.exit(ExitCodes.DRIVER_LOST);
      return;
    }
    ExecutorLaunch launch = ExecutorLaunch.decode(description);
    // A driver that was killed cannot clean up. One that lives wants the files for a replacement.
    ExecutorMain.run(
        launch,
        ApplicationKey.fromBytes(Base64.getDecoder().decode(key)),
        tokens -> {},
        () -> NodeFolders.delete(launch.localDirs()));
  }

  /** Returns what {@link #main} expects on standard input. */
  static byte[] input(ExecutorLaunch launch, ApplicationKey key) {
    String lines =
        launch.encode() + "\n" + Base64.getEncoder().encodeToString(key.toBytes()) + "\n";
    return lines.getBytes(StandardCharsets.US_ASCII);
  }
}
