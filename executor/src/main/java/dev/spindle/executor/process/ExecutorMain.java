package dev.spindle.executor.process;

import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.execution.Executor;
import dev.spindle.core.execution.ExecutorSetup;
import dev.spindle.core.memory.ThrashWatch;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.executor.launch.ApplicationClassLoader;
import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.executor.logging.JsonLogs;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.OutOfMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The life of an executor's JVM. Each launcher has a main method that finds the key and calls this.
 */
public final class ExecutorMain {
  private static final Logger LOG = LogManager.getLogger(ExecutorMain.class);

  /** How long tasks and shutdown hooks may hold up the exit. */
  private static final Duration EXIT_TIME = Duration.ofSeconds(10);

  private ExecutorMain() {}

  /**
   * Serves until the driver is done or gone, and then exits with one of {@link ExitCodes}.
   *
   * @param onTokens takes new delegation tokens, before any task that the driver sends after them
   * @param ifDriverLost runs just before exiting for that reason
   */
  public static void run(
      ExecutorLaunch launch, ApplicationKey key, Consumer<byte[]> onTokens, Runnable ifDriverLost) {
    // A JVM stuck in a shutdown hook would go on sending heartbeats, and never be replaced.
    Runtime.getRuntime()
        .addShutdownHook(
            Threads.daemons("exit-watch").newThread(() -> haltIfStillAliveLater(ExitCodes.FAILED)));
    int exitCode = ExitCodes.FAILED;
    try (ExecutorProcess process = new ExecutorProcess(launch, key, onTokens)) {
      Ending ending = process.serve((settings, link) -> startWorker(launch, settings, link));
      exitCode = ending.exitCode();
      haltIfStillAliveLater(exitCode);
      if (exitCode != ExitCodes.FINISHED && !OutOfMemory.isEndingProcess()) {
        LOG.error("Executor {} is exiting. {}", launch.info().id().number(), ending.message());
      }
    } catch (SpindleException e) {
      LOG.error("Executor {} failed. {}", launch.info().id().number(), e.getMessage());
    } catch (IOException | RuntimeException | Error e) {
      OutOfMemory.exitIfBehind(e);
      LOG.error("Executor {} failed.", launch.info().id().number(), e);
    } finally {
      if (exitCode == ExitCodes.DRIVER_LOST) {
        ifDriverLost.run();
      }
      System.exit(unlessOutOfMemory(exitCode));
    }
  }

  private static Worker startWorker(ExecutorLaunch launch, Settings settings, ClusterLink link)
      throws IOException {
    JsonLogs.applyIfWanted(settings);
    for (Path folder : launch.localDirs()) {
      // They hold the user's data, and may lie in a folder that everyone shares.
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    ClassLoader userClasses =
        new ApplicationClassLoader(launch.userJars(), ExecutorMain.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(userClasses);
    Executor executor =
        new Executor(
            new ExecutorSetup(
                launch.info(), settings, launch.localDirs(), userClasses, launch.filesRoot()),
            link);
    // A heap that full may hold what tasks have leaked, so only a new process is sure to do better.
    ThrashWatch.start(settings.get(StorageSettings.THRASH_TIMEOUT), OutOfMemory::haltForThrashing);
    return new Worker(executor::handle, executor, executor::close);
  }

  private static void haltIfStillAliveLater(int exitCode) {
    CompletableFuture.delayedExecutor(EXIT_TIME.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(() -> Runtime.getRuntime().halt(unlessOutOfMemory(exitCode)));
  }

  private static int unlessOutOfMemory(int exitCode) {
    return OutOfMemory.isEndingProcess() ? ExitCodes.OUT_OF_MEMORY : exitCode;
  }
}
