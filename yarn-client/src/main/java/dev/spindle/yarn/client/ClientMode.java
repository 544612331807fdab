package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.yarn.backend.MasterHandle;
import dev.spindle.yarn.backend.YarnClusterManager;
import dev.spindle.yarn.client.ApplicationListener.State;
import dev.spindle.yarn.container.JvmPlan;
import dev.spindle.yarn.files.ProgramFiles;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramEnd;
import dev.spindle.yarn.program.ProgramRunner;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The YARN application of a driver in this JVM. It is submitted for the first context, so that
 * settings made in the program count, and ends with the JVM.
 */
final class ClientMode implements YarnClusterManager.Application {
  private final Program program;
  private final ProgramRunner runner;
  private final ApplicationListener listener;
  private volatile @Nullable YarnApplication application;
  private volatile @Nullable RemoteMaster master;

  ClientMode(Program program, ProgramRunner runner, ApplicationListener listener) {
    this.listener = listener;
    this.program = program;
    this.runner = runner;
  }

  @Override
  public synchronized MasterHandle open(Settings settings) throws IOException {
    RemoteMaster current = master == null ? submit(settings) : master;
    try {
      current.awaitAttached();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for the ApplicationMaster.");
    }
    Objects.requireNonNull(application).reached(State.RUNNING);
    return current;
  }

  private RemoteMaster submit(Settings settings) throws IOException {
    Settings withFiles = ProgramFiles.withAdditions(program, settings);
    YarnApplication created =
        new YarnApplication(
            new Program(program.mainClass(), List.of(), List.of(), withFiles),
            JvmPlan.master(settings),
            listener);
    if (application == null) {
      runner.onEnd(this::end);
    }
    application = created;

    Optional<String> chosenHost = settings.find(NetworkSettings.DRIVER_HOST);
    String host = chosenHost.isPresent() ? chosenHost.get() : created.localAddress();
    RemoteMaster remote = new RemoteMaster(created, host, settings);
    try {
      created.submit(remote.address().toString());
    } catch (RuntimeException e) {
      remote.close();
      throw e;
    }
    master = remote;
    remote.watch();
    return remote;
  }

  /** Throws if the application was killed or has failed, which the program may not have noticed. */
  void checkNotEndedByYarn() {
    RemoteMaster remote = master;
    if (remote != null && remote.isOver()) {
      Optional<String> failure = Objects.requireNonNull(application).failure();
      if (failure.isPresent()) {
        throw new SpindleException(failure.get());
      }
    }
  }

  private void end(ProgramEnd end) {
    YarnApplication ending = application;
    RemoteMaster remote = master;
    if (ending != null) {
      if (remote == null || !remote.finish(end)) {
        ending.kill(
            "The driver ended while the ApplicationMaster was not running. " + end.diagnostics());
      }
      ending.removeStaging();
      if (remote != null && end.exitStatus() == 0) {
        ending.failure().ifPresent(ClientMode::failDuringShutdown);
      }
      State failure = end.bySignal() ? State.KILLED : State.FAILED;
      ending.reached(end.exitStatus() == 0 ? State.SUCCEEDED : failure);
    }
    if (remote != null) {
      remote.close();
    }
  }

  /** Once the JVM is exiting, only halting can change its status to agree with YARN's. */
  private static void failDuringShutdown(String reason) {
    System.err.println("Error: " + reason);
    Runtime.getRuntime().halt(1);
  }
}
