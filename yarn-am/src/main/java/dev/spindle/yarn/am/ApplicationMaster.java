package dev.spindle.yarn.am;

import dev.spindle.core.cluster.ContainerLogs;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.logging.JsonLogs;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transport.Address;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.executor.transport.Preloader;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.output.OutputJournal;
import dev.spindle.proto.ApplicationSpec;
import dev.spindle.proto.MasterOrder;
import dev.spindle.proto.MasterReport;
import dev.spindle.yarn.backend.MasterHandle;
import dev.spindle.yarn.backend.YarnClusterManager;
import dev.spindle.yarn.container.ContainerCredentials;
import dev.spindle.yarn.container.ContainerEnvironment;
import dev.spindle.yarn.container.ContainerLaunches;
import dev.spindle.yarn.container.ContainerLayout;
import dev.spindle.yarn.container.YarnConfigurations;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramRunner;
import dev.spindle.yarn.security.StagedKeytab;
import dev.spindle.yarn.security.TokenFeed;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ContainerId;

/** The main class of the ApplicationMaster's container. */
public final class ApplicationMaster {
  private ApplicationMaster() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Preloader.start();
    ApplicationSpec spec =
        ApplicationSpec.parseFrom(Files.readAllBytes(Path.of(ContainerLayout.SPEC)));
    Program staged = Program.fromBytes(spec.getProgram().toByteArray());
    JsonLogs.applyIfWanted(staged.settings());
    ContainerCredentials credentials = ContainerCredentials.logInContainer();
    TokenFeed tokens = new TokenFeed(credentials::update);
    if (spec.getClient().isEmpty()) {
      StagedKeytab.useIfGiven(staged.settings(), URI.create(spec.getStagingFolder()), tokens);
    }
    ExecutorLauncher launcher =
        new ExecutorLauncher(
            new ContainerLaunches(
                spec.getFilesList(),
                spec.getHasClassArchive(),
                credentials,
                ContainerEnvironment.get(ContainerLogs.SCHEME_VARIABLE)),
            staged.jars());
    AllocationLoop loop = new AllocationLoop(staged.settings(), launcher);
    boolean runsDriver = spec.getClient().isEmpty();
    boolean isRetry = attempt().getAttemptId() > 1;
    // A driver that has outlived an attempt knows on which nodes it needs executors.
    loop.start(runsDriver || !isRetry);
    Ending ending = new Ending(loop, staged.settings(), spec.getStagingFolder());

    if (runsDriver) {
      URI journal = ContainerLayout.outputJournal(spec.getStagingFolder());
      if (isRetry) {
        new OutputJournal(journal, YarnConfigurations.create(staged.settings())).recover();
      }
      runDriver(
          inThisContainer(staged, journal),
          new LocalMaster(credentials.key(), tokens, loop),
          ending);
    } else {
      new ClientLink(loop, ending, tokens)
          .serve(Address.parse(spec.getClient()), credentials.key(), staged.settings());
    }
    System.exit(0);
  }

  private static ApplicationAttemptId attempt() {
    return ContainerId.fromString(ContainerEnvironment.get("CONTAINER_ID"))
        .getApplicationAttemptId();
  }

  private static void runDriver(Program program, MasterHandle handle, Ending ending) {
    ProgramRunner runner = new ProgramRunner(program);
    runner.onEnd(
        end -> {
          // A signal comes from YARN, which decides for itself whether to try again.
          if (!end.bySignal()) {
            ending.unregister(end);
            ending.removeStaging();
          }
        });
    YarnClusterManager.install(settings -> handle);
    runner.run();
  }

  /**
   * Replaces the settings that describe the submitter's machine, which site defaults often hold.
   */
  private static Program inThisContainer(Program staged, URI journal) {
    Map<String, String> settings = new HashMap<>(staged.settings().asMap());
    settings.remove(NetworkSettings.DRIVER_HOST.key());
    settings.remove(NetworkSettings.DRIVER_BIND_ADDRESS.key());
    settings.put(DriverSettings.CLASS_PATH.key(), ContainerEnvironment.classPath());
    settings.put(InputOutputSettings.JOURNAL.key(), journal.toString());
    settings.put(
        CoreSettings.LOCAL_DIRS.key(),
        ContainerEnvironment.localFolders("driver").stream()
            .map(Path::toString)
            .collect(Collectors.joining(",")));
    List<Path> jars = staged.jars().stream().map(Path::toAbsolutePath).toList();
    return new Program(staged.mainClass(), jars, staged.arguments(), new Settings(settings));
  }

  private record LocalMaster(ApplicationKey key, TokenFeed tokens, AllocationLoop loop)
      implements MasterHandle {
    @Override
    public String applicationId() {
      return attempt().getApplicationId().toString();
    }

    @Override
    public String driverHost() {
      return ContainerEnvironment.get("NM_HOST");
    }

    @Override
    public void listen(Consumer<MasterReport> listener) {
      loop.listen(listener);
    }

    @Override
    public void send(MasterOrder order) {
      loop.send(order);
    }
  }
}
