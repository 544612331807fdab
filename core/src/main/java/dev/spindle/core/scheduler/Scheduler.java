package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.SchedulerInbox;
import dev.spindle.core.common.Threads;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** The driver's way to run jobs. Thread-safe; only {@link #close} waits. */
public final class Scheduler implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(Scheduler.class);
  private static final int PREPARING_THREADS = 8;
  // Serializing a closure recurses through the user's objects.
  private static final long PREPARING_STACK_BYTES = 16L << 20;

  private final EventLoop loop;
  private final Executor preparer;
  private final ExecutorPool executors;
  private final DAGScheduler dag;
  private final SchedulerInbox inbox = new Inbox();
  private final Thread thread = Threads.daemons("scheduler").newThread(this::run);
  private final AtomicInteger nextJobId = new AtomicInteger();
  // Kept apart from the scheduler's state, so that no fault there can leave a caller waiting.
  private final Map<Integer, CompletableFuture<JobOutcome>> openOutcomes =
      new ConcurrentHashMap<>();
  private volatile @Nullable SchedulerBackend backend;

  /** Reads the pools' allocation file, if there is one. */
  public Scheduler(Settings settings, BlockManagerMaster blocks, EventBus events) {
    this(settings, blocks, events, InstantSource.system(), System::nanoTime, newPreparer());
  }

  /** For a simulation, which calls {@link #attach} and {@link #runTurn} instead of starting. */
  public Scheduler(
      Settings settings,
      BlockManagerMaster blocks,
      EventBus events,
      InstantSource wallClock,
      LongSupplier nanoClock,
      Executor preparer) {
    this.loop = new EventLoop(nanoClock);
    this.preparer = preparer;
    this.executors = new ExecutorPool(loop);
    this.dag =
        new DAGScheduler(
            settings,
            loop,
            preparer,
            this::racksOf,
            executors,
            blocks,
            new Reporter(settings, events, wallClock));
  }

  /** Usable at once; calls queue until {@link #start}. */
  public SchedulerInbox inbox() {
    return inbox;
  }

  public void start(SchedulerBackend backend) {
    attach(backend);
    thread.start();
  }

  public JobHandle submit(JobRequest request) {
    Handle handle =
        new Handle(nextJobId.getAndIncrement(), request.partitions(), new CompletableFuture<>());
    CompletableFuture<JobOutcome> outcome = handle.outcome;
    openOutcomes.put(handle.jobId, outcome);
    var unused = outcome.thenRun(() -> openOutcomes.remove(handle.jobId));
    if (!loop.post(
        () -> dag.submit(new Job(handle.jobId, request.properties(), outcome), request))) {
      outcome.complete(Failures.outcome(Failures.stopped()));
    }
    return handle;
  }

  /** Cancels the active jobs whose local properties match. The test must be quick. */
  public void cancelJobs(Predicate<Map<String, String>> byProperties, String reason) {
    loop.post(() -> dag.cancelJobs(job -> byProperties.test(job.properties), reason));
  }

  public void cancelJob(int jobId, String reason) {
    loop.post(() -> dag.cancelJobs(job -> job.id == jobId, reason));
  }

  /** Cancels the jobs that need a stage. */
  public void cancelStage(int stageId, String reason) {
    loop.post(() -> dag.cancelJobs(job -> job.isWaitingFor(stageId), reason));
  }

  /** Forgets a shuffle that no job can reach any more, and deletes its files. */
  public void removeShuffle(int shuffleId) {
    loop.post(() -> dag.removeShuffle(shuffleId));
  }

  /** Completes once the blocks are forgotten, and their removal precedes any later task. */
  public CompletableFuture<Void> removeBlocks(BlockId.Kind kind, int owner) {
    CompletableFuture<Boolean> removed =
        ask(
            () -> {
              dag.removeBlocks(kind, owner);
              return true;
            },
            () -> false);
    return removed.thenRun(() -> {});
  }

  /** Fails active and later jobs. The backend stays open. */
  @Override
  public void close() {
    loop.closeWith(() -> dag.shutDown(Failures.stopped()));
    if (thread.getState() == Thread.State.NEW) {
      runTurn();
    } else if (!thread.equals(Thread.currentThread())) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    if (preparer instanceof ExecutorService threads) {
      threads.shutdownNow();
    }
  }

  /** Takes the backend without starting the thread. */
  public void attach(SchedulerBackend backend) {
    dag.attach(backend);
    this.backend = backend;
    loop.post(() -> {}); // The first turn sets the timers of dynamic allocation.
  }

  /** When, on the clock of a simulation that starts at zero, the next timer is due. */
  public long nextDueNanos() {
    return loop.nextDueNanos();
  }

  /**
   * Handles all that has arrived, then sends one batch to each executor. False if idle. Not to be
   * called on a scheduler that was started.
   */
  public boolean runTurn() {
    List<Runnable> work = loop.takeWork();
    if (work.isEmpty()) {
      return false;
    }
    work.forEach(this::runGuarded);
    runGuarded(dag::advance);
    SchedulerBackend attached = backend;
    if (attached != null) {
      runGuarded(() -> executors.flush(attached));
    }
    return true;
  }

  private Map<String, String> racksOf(Collection<String> hosts) {
    return Optional.ofNullable(backend).map(attached -> attached.racksOf(hosts)).orElse(Map.of());
  }

  private void run() {
    while (true) {
      try {
        if (!loop.awaitWork()) {
          return;
        }
        runTurn();
      } catch (InterruptedException e) {
        LOG.debug("Ignored an interrupt: only closing stops the scheduler.");
      }
    }
  }

  /** After a fault the state cannot be trusted, so no job runs again. */
  private void runGuarded(Runnable action) {
    try {
      action.run();
    } catch (Throwable fault) {
      LOG.error("The scheduler failed.", fault);
      JobOutcome.Failure failure = Failures.schedulerFault(fault);
      try {
        dag.shutDown(failure);
      } catch (Throwable second) {
        LOG.debug("The scheduler could not stop its tasks.", second);
      }
      openOutcomes.values().forEach(outcome -> outcome.complete(Failures.outcome(failure)));
    }
  }

  /** Answers on the scheduler's thread, or with {@code otherwise} if that is closed or fails. */
  private <T> CompletableFuture<T> ask(Supplier<T> question, Supplier<T> otherwise) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    Runnable work =
        () -> {
          runGuarded(() -> answer.complete(question.get()));
          if (!answer.isDone()) {
            answer.complete(otherwise.get());
          }
        };
    if (!loop.post(work)) {
      answer.complete(otherwise.get());
    }
    return answer;
  }

  private static ExecutorService newPreparer() {
    ThreadPoolExecutor threads =
        new ThreadPoolExecutor(
            PREPARING_THREADS,
            PREPARING_THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            Threads.daemons("prepare", PREPARING_STACK_BYTES),
            new ThreadPoolExecutor.DiscardPolicy());
    threads.allowCoreThreadTimeOut(true);
    return threads;
  }

  /** Holds no part of the job's lineage, which a caller's handle must not keep alive. */
  private final class Handle implements JobHandle {
    private final int jobId;
    private final int[] partitions;
    private final CompletableFuture<JobOutcome> outcome;

    Handle(int jobId, int[] partitions, CompletableFuture<JobOutcome> outcome) {
      this.jobId = jobId;
      this.partitions = partitions;
      this.outcome = outcome;
    }

    @Override
    public int jobId() {
      return jobId;
    }

    @Override
    public CompletableFuture<JobOutcome> outcome() {
      return outcome;
    }

    @Override
    public CompletableFuture<Map<Integer, byte[]>> finishedResults() {
      return ask(() -> dag.resultsSoFar(jobId).orElseGet(this::finalResults), this::finalResults);
    }

    @Override
    public void cancel(String reason) {
      cancelJob(jobId, reason);
    }

    private Map<Integer, byte[]> finalResults() {
      List<byte[]> results = outcome.isDone() ? outcome.join().results() : List.of();
      Map<Integer, byte[]> byPartition = new TreeMap<>();
      for (int i = 0; i < results.size(); i++) {
        byPartition.put(partitions[i], results.get(i));
      }
      return byPartition;
    }
  }

  private final class Inbox implements SchedulerInbox {
    @Override
    public void executorAdded(ExecutorInfo executor) {
      loop.post(() -> dag.executorAdded(executor));
    }

    @Override
    public void executorDraining(ExecutorId executor) {
      loop.post(() -> dag.executorDraining(executor));
    }

    @Override
    public void executorDisconnected(ExecutorId executor) {
      loop.post(() -> dag.executorDisconnected(executor));
    }

    @Override
    public void executorLost(ExecutorId executor, ExecutorLoss loss) {
      loop.post(() -> dag.executorLost(executor, loss));
    }

    @Override
    public void received(ExecutorId executor, List<ExecutorReport> reports) {
      loop.post(() -> reports.forEach(report -> dag.received(executor, report)));
    }

    @Override
    public CompletableFuture<Boolean> mayCommit(long taskId) {
      return ask(() -> dag.mayCommit(taskId), () -> false);
    }

    @Override
    public void clusterFailed(String message) {
      loop.post(() -> dag.shutDown(Failures.of(message)));
    }
  }
}
