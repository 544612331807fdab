package dev.spindle.executor.driver;

import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.common.Threads;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.executor.transport.Commands;
import dev.spindle.executor.transport.Liveness;
import dev.spindle.executor.transport.Names;
import dev.spindle.proto.DriverMessage;
import dev.spindle.proto.ExecutorMessage;
import dev.spindle.proto.ExecutorMessage.Register;
import dev.spindle.proto.Heartbeat;
import dev.spindle.proto.Peer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Which executors there are. Each is first connected, then departing, then gone, and never goes
 * back. The scheduler is told of these moves, and given reports, under one lock, so that it hears
 * nothing from an executor before it was added or after it disconnected.
 */
final class ExecutorRegistry {
  private static final List<DriverMessage> HEARTBEAT =
      List.of(DriverMessage.newBuilder().setHeartbeat(Heartbeat.getDefaultInstance()).build());

  private record Member(Peer peer, ExecutorSession session) {}

  /**
   * An executor whose process may still run.
   *
   * @param verdict null unless the driver ended it, and so knows why better than the owner will
   */
  private record Departure(@Nullable ExecutorLoss verdict) {}

  private final DriverServices driver;
  private final DriverServer.Owner owner;
  private final Liveness liveness;
  private final Duration exitReasonTimeout;
  private final DriverMessage welcome;
  private final ScheduledExecutorService timer;

  /** Changed under the lock, but read without it, so that the scheduler never waits to send. */
  private final Map<ExecutorId, Member> connected = new ConcurrentHashMap<>();

  private final Map<ExecutorId, Departure> departing = new HashMap<>();
  private final Set<ExecutorId> usedIds = new HashSet<>();
  private Optional<DriverMessage> latestTokens = Optional.empty();
  private boolean closed;

  ExecutorRegistry(DriverServices driver, int expectedExecutors, DriverServer.Owner owner) {
    this.driver = driver;
    this.owner = owner;
    this.liveness = Liveness.of(driver.settings());
    this.exitReasonTimeout = driver.settings().get(NetworkSettings.EXIT_REASON_TIMEOUT);
    this.welcome = Commands.welcome(driver.settings(), expectedExecutors);
    this.timer = Executors.newSingleThreadScheduledExecutor(Threads.daemons("executor-watch"));
  }

  void startHeartbeats() {
    liveness.everyBeat(timer, this::beat);
  }

  /** Returns the executor's id, or ends its session and returns empty. */
  synchronized Optional<ExecutorId> admit(Register request, ExecutorSession session) {
    Peer peer = request.getExecutor();
    ExecutorId id = new ExecutorId(peer.getNumber());
    if (closed) {
      session.finish();
      return Optional.empty();
    }
    if (!request.getContextId().equals(driver.contextId())) {
      session.abort("It was started for another driver.");
      return Optional.empty();
    }
    if (!usedIds.add(id)) {
      session.abort("The driver has already seen or given up " + id + ".");
      return Optional.empty();
    }
    List<DriverMessage> greeting = new ArrayList<>(List.of(welcome));
    latestTokens.ifPresent(greeting::add);
    connected.values().forEach(other -> greeting.add(joined(other.peer())));
    session.send(greeting);
    tellAll(joined(peer));
    connected.put(id, new Member(peer, session));
    driver
        .scheduler()
        .executorAdded(
            new ExecutorInfo(
                id,
                Names.fromWire(peer.getNode()),
                request.getSlots(),
                owner.rackOf(id).orElse(null),
                logLinksOf(request)));
    timer.execute(() -> owner.executorRegistered(id));
    return Optional.of(id);
  }

  private static Map<String, String> logLinksOf(Register request) {
    Map<String, String> links = new TreeMap<>();
    for (ExecutorMessage.LogLink link : request.getLogLinksList()) {
      links.put(link.getName(), link.getUrl());
    }
    return links;
  }

  void send(ExecutorId executor, List<DriverMessage> messages) {
    Member member = connected.get(executor);
    if (member != null) {
      member.session().send(messages);
    }
  }

  synchronized void sendTokens(DriverMessage tokens) {
    latestTokens = Optional.of(tokens);
    tellAll(tokens);
  }

  synchronized CompletableFuture<String> threadDump(ExecutorId executor) {
    Member member = connected.get(executor);
    return member == null
        ? CompletableFuture.failedFuture(ExecutorSession.gone())
        : member.session().threadDump();
  }

  synchronized void deliver(ExecutorId executor, ExecutorReport report) {
    if (connected.containsKey(executor)) {
      driver.scheduler().received(executor, List.of(report));
    }
  }

  synchronized void connectionBroke(ExecutorId executor) {
    if (disconnect(executor, null)) {
      awaitExit(executor);
    }
  }

  /** Ends an executor. {@code reason} completes a sentence that starts with its name. */
  synchronized void dismiss(ExecutorId executor, String reason, boolean blamesTasks) {
    if (disconnect(executor, loss(executor, reason, blamesTasks))) {
      awaitExit(executor);
    }
  }

  synchronized void exited(ExecutorId executor, ExecutorLoss reported) {
    usedIds.add(executor);
    disconnect(executor, null);
    Departure departure = departing.remove(executor);
    if (departure == null) {
      return;
    }
    ExecutorLoss cause = Objects.requireNonNullElse(departure.verdict(), reported);

    driver
        .scheduler()
        .executorLost(
            executor, new ExecutorLoss(cause.message(), cause.blamesTasks(), reported.filesLost()));
  }

  synchronized void close() {
    closed = true;
    List<Member> members = List.copyOf(connected.values());
    connected.clear();
    departing.clear();
    members.forEach(member -> member.session().finish());
    timer.shutdownNow();
  }

  /** Returns whether the executor was connected until now. */
  private boolean disconnect(ExecutorId executor, @Nullable ExecutorLoss verdict) {
    Member member = connected.remove(executor);
    if (member == null) {
      return false;
    }
    departing.put(executor, new Departure(verdict));
    driver.scheduler().executorDisconnected(executor);
    member.session().abort(verdict == null ? "The driver has given it up." : verdict.message());
    tellAll(DriverMessage.newBuilder().setPeerLeft(executor.number()).build());
    return true;
  }

  /** Only the exit status tells preemption from a crash, so blame waits for it. */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // Once the reason has come, the action does nothing.
  private void awaitExit(ExecutorId executor) {
    timer.execute(() -> owner.executorDisconnected(executor));
    ExecutorLoss unexplained =
        loss(executor, "disconnected, and the cluster manager did not say why", true);
    timer.schedule(
        () -> exited(executor, unexplained), exitReasonTimeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void beat() {
    connected.forEach(
        (executor, member) -> {
          if (liveness.isTooSilent(member.session().countBeat())) {
            dismiss(executor, liveness.describeSilence(), true);
          } else {
            member.session().send(HEARTBEAT);
          }
        });
  }

  private void tellAll(DriverMessage message) {
    connected.values().forEach(member -> member.session().send(List.of(message)));
  }

  private static DriverMessage joined(Peer peer) {
    return DriverMessage.newBuilder().setPeerJoined(peer).build();
  }

  private static ExecutorLoss loss(ExecutorId executor, String reason, boolean blamesTasks) {
    return new ExecutorLoss("Executor " + executor.number() + " " + reason, blamesTasks, false);
  }
}
