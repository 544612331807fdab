package dev.spindle.yarn.container;

import dev.spindle.core.common.Folders;
import dev.spindle.executor.launch.ClassPaths;
import dev.spindle.executor.launch.ExecutorLaunch;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.executor.process.ExecutorMain;
import dev.spindle.executor.transport.Preloader;
import dev.spindle.yarn.program.ExitWatcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.LogManager;

/** The main class of an executor's container. */
public final class YarnExecutor {
  private YarnExecutor() {}

  public static void main(String[] args) throws IOException {
    Preloader.start();
    ExecutorLaunch launch = ExecutorLaunch.decode(args[0]);
    List<Path> folders = ContainerEnvironment.localFolders(launch.contextId());
    removeWhenContextStops(folders);
    ContainerCredentials credentials = ContainerCredentials.logInContainer();
    List<Path> classPath = ClassPaths.expand(ContainerEnvironment.classPath());
    ExecutorMain.run(
        launch.inContainer(folders, classPath, Path.of("").toAbsolutePath()),
        credentials.key(),
        credentials::update,
        () -> {});
  }

  /**
   * YARN removes the folders only when the application ends, which may be many contexts later. An
   * executor that fails leaves them, because others on its node still serve the files.
   */
  private static void removeWhenContextStops(List<Path> folders) {
    ExitWatcher exit = new ExitWatcher();
    Runtime.getRuntime().addShutdownHook(exit);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (exit.awaitEnd().exitStatus() == ExitCodes.FINISHED) {
                    folders.forEach(YarnExecutor::remove);
                  }
                }));
  }

  private static void remove(Path folder) {
    try {
      Folders.deleteRecursively(folder);
    } catch (IOException e) {
      LogManager.getLogger(YarnExecutor.class)
          .warn("Could not remove {}: {}", folder, e.toString());
    }
  }
}
