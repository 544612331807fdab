package dev.spindle.core.driver;

import dev.spindle.core.cluster.ClusterManager;
import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.console.ProgressDisplay;
import dev.spindle.core.event.console.RunSummary;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.launcher.LauncherLink;
import dev.spindle.core.lineage.CallSite;
import dev.spindle.core.lineage.Lineage;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.StagePlan;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.scheduler.JobRequest;
import dev.spindle.core.scheduler.Scheduler;
import dev.spindle.core.scheduler.StageDefinition;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.BlockManagerMaster;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.core.task.Accumulators;
import dev.spindle.core.task.PartitionAction;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.web.WebUi;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** One context: its lineage, its scheduler and its executors. Thread-safe. */
public final class Driver implements AutoCloseable {
  /** The local property that names a thread's jobs, in place of the line that starts each. */
  public static final String CALL_SITE = "callSite.short";

  private static final Logger LOG = LogManager.getLogger(Driver.class);

  private final String contextId =
      Long.toUnsignedString(new SplittableRandom().nextLong(), Character.MAX_RADIX);
  private final ClassLoader classLoader =
      Objects.requireNonNullElse(
          Thread.currentThread().getContextClassLoader(), Driver.class.getClassLoader());
  private final Accumulators accumulators = new Accumulators();
  private final EventBus events = new EventBus();
  private final StatusStore status = new StatusStore();
  private final ExecutorService asyncJobs = Executors.newCachedThreadPool(Threads.daemons("job"));
  private final AtomicReference<@Nullable CallSite> closedAt = new AtomicReference<>();

  @SuppressWarnings("ThreadLocalUsage") // The properties must end with their context.
  private final InheritableThreadLocal<Map<String, String>> localProperties =
      new InheritableThreadLocal<>() {
        @Override
        protected Map<String, String> initialValue() {
          return new HashMap<>();
        }

        @Override
        protected Map<String, String> childValue(Map<String, String> parent) {
          return new HashMap<>(parent);
        }
      };

  private final Settings settings;
  private final Codecs codecs;
  private final ScratchFolders scratch;
  private final Scheduler scheduler;
  private final SchedulerBackend backend;
  private final Lineage lineage;
  private final Storage storage;
  private final LineageStage.Context stages;
  private final ProgressDisplay progress;
  private final JobOutcomes outcomes;
  private final DriverBlocks blocks;
  private final PeriodicCollector collector;
  private final WebUi webUi;

  private Driver(Settings given, Observers observers) throws IOException {
    long startTime = System.currentTimeMillis();
    String master =
        given
            .find(CoreSettings.MASTER)
            .orElseThrow(
                () ->
                    new SpindleException(
                        "No master is set. Run the program with yarn-submit, or call setMaster(\"local[*]\")."));
    Optional<LocalMaster> local = LocalMaster.parse(master);
    settings = local.map(found -> found.withDefaults(given)).orElse(given);
    codecs = new Codecs(settings, classLoader);
    progress = new ProgressDisplay(status, settings);
    outcomes = new JobOutcomes(accumulators, classLoader, progress);
    collector = new PeriodicCollector(settings.get(StorageSettings.PERIODIC_GC));
    webUi = new WebUi(settings, status);
    StorageSettings.check(settings);
    events.addListener(status);
    BlockManagerMaster locations = new BlockManagerMaster();

    scheduler = new Scheduler(settings, locations, events);
    scratch = new ScratchFolders(settings, contextId);
    blocks = new DriverBlocks(settings, new LocalDirs(scratch.all(), "driver"), codecs);
    storage = new Storage(settings, local.isPresent(), scheduler, blocks, codecs);
    lineage = new Lineage(codecs, storage.lineageListener());
    stages =
        new LineageStage.Context(
            locations,
            codecs,
            new SharedFiles(scratch.all().get(0).resolve("files"), settings, blocks));
    DriverServices services =
        new DriverServices(
            contextId, settings, scheduler.inbox(), locations::locations, blocks, classLoader);
    try {
      backend =
          local.isPresent()
              ? new LocalBackend(
                  services, local.get().threads(), scratch.all(), storage.sharedBroadcasts())
              : managerOf(master).start(services);
    } catch (IOException | RuntimeException e) {
      scratch.close();
      events.close();
      throw e;
    }
    try {
      Event.ApplicationStarted started =
          ApplicationFacts.of(startTime, backend.applicationId(), observers.user(), settings);
      observers.attach(started, events, status, local.isPresent());
      events.post(started);
    } catch (Throwable e) {
      backend.close();
      scratch.close();
      events.close();
      throw e;
    }
    scheduler.start(backend);
    LauncherLink.report("RUNNING", backend.applicationId());
    collector.start();
    progress.start(backend);
    webUi.start(backend);
  }

  /**
   * May wait for a cluster to give its first executors. User classes are found by this thread's
   * context class loader.
   */
  public static Driver start(Settings settings) {
    return start(settings, new Observers() {});
  }

  public static Driver start(Settings settings, Observers observers) {
    try {
      return new Driver(settings, observers);
    } catch (IOException e) {
      throw new SpindleException("Cannot start the executors: " + e, e);
    }
  }

  public Settings settings() {
    return settings;
  }

  /** Random, and so never that of an earlier attempt of the application. */
  public String contextId() {
    return contextId;
  }

  public String applicationId() {
    return backend.applicationId();
  }

  /** Empty if there is no web UI. */
  public Optional<String> webUiUrl() {
    return webUi.url();
  }

  public int defaultParallelism() {
    return settings
        .find(CoreSettings.DEFAULT_PARALLELISM)
        .orElseGet(
            () ->
                backend instanceof LocalBackend
                    ? backend.expectedSlots()
                    : Math.max(2, backend.expectedSlots()));
  }

  /** Whether tasks run in this JVM. */
  public boolean isLocal() {
    return backend instanceof LocalBackend;
  }

  public ClassLoader classLoader() {
    return classLoader;
  }

  public Lineage lineage() {
    return lineage;
  }

  public Codecs codecs() {
    return codecs;
  }

  public Storage storage() {
    return storage;
  }

  public SharedFiles files() {
    return stages.files();
  }

  public Accumulators accumulators() {
    return accumulators;
  }

  /** For adding listeners, and for posting the events of queries. */
  public EventBus events() {
    return events;
  }

  public StatusStore status() {
    return status;
  }

  /**
   * This thread's own properties, to read or change. Its jobs carry them, and threads that it
   * starts get a copy.
   */
  public Map<String, String> localProperties() {
    return localProperties.get();
  }

  /** Returns the action's result for each partition. */
  public <T, U> List<U> runJob(RDD<T> rdd, PartitionAction<T, U> action) {
    return runJob(rdd, allPartitions(rdd), action);
  }

  /**
   * Waits for a job, and then saves the checkpoints that are due. An interrupt cancels the job, and
   * is thrown undeclared.
   *
   * @throws JobFailedException if a task fails too often, or the job is cancelled
   */
  public <T, U> List<U> runJob(RDD<T> rdd, int[] partitions, PartitionAction<T, U> action) {
    return this.<T, U>startJob(rdd, partitions, action, first(Long.MAX_VALUE)).await(rdd, action);
  }

  public <T, U> Job<U> submit(RDD<T> rdd, int[] partitions, PartitionAction<T, U> action) {
    return inBackground(startJob(rdd, partitions, action, first(Long.MAX_VALUE)), rdd, action);
  }

  public <T> List<T> collect(RDD<T> rdd) {
    return collect(rdd, allPartitions(rdd));
  }

  public <T> List<T> collect(RDD<T> rdd, int[] partitions) {
    return collect(rdd, partitions, Long.MAX_VALUE);
  }

  /** Returns the first {@code limit} records of the partitions. */
  public <T> List<T> collect(RDD<T> rdd, int[] partitions, long limit) {
    Head<T> head = new Head<>(limit);
    return this.<T, T>startJob(rdd, partitions, head, first(limit)).await(rdd, head);
  }

  public <T> Job<T> submitCollect(RDD<T> rdd, int[] partitions, long limit) {
    Head<T> head = new Head<>(limit);
    return inBackground(startJob(rdd, partitions, head, first(limit)), rdd, head);
  }

  /** Returns a list for each partition. */
  public <T> List<List<T>> collectEach(RDD<T> rdd, int[] partitions) {
    Head<T> all = new Head<>(Long.MAX_VALUE);
    Job.Reader<List<T>> each =
        (results, reports) ->
            reports.stream()
                .map(report -> results.<T>read(List.of(report), Long.MAX_VALUE))
                .toList();
    return startJob(rdd, partitions, all, each).await(rdd, all);
  }

  /** Cancels the active jobs whose local properties match. */
  public void cancelJobs(Predicate<Map<String, String>> byProperties, String reason) {
    scheduler.cancelJobs(byProperties, reason);
  }

  public void cancelJob(int jobId, String reason) {
    scheduler.cancelJob(jobId, reason);
  }

  public void cancelStage(int stageId, String reason) {
    scheduler.cancelStage(stageId, reason);
  }

  public boolean isClosed() {
    return closedAt.get() != null;
  }

  /** Fails the jobs that are running, stops the executors and deletes all local files. */
  @Override
  public void close() {
    if (!closedAt.compareAndSet(null, CallSite.capture())) {
      return;
    }
    try (collector;
        scratch;
        events;
        backend;
        webUi) {
      progress.close();
      scheduler.close();
      events.post(new Event.ApplicationEnded(System.currentTimeMillis()));
      logSummary();
    }
  }

  private void logSummary() {
    try {
      for (String line : RunSummary.lines(status)) {
        LOG.info("{}", line);
      }
    } catch (RuntimeException e) {
      LOG.warn("Cannot sum up the application, whose results are not affected.", e);
    }
  }

  public static int[] allPartitions(RDD<?> rdd) {
    return IntStream.range(0, rdd.partitionCount()).toArray();
  }

  /** A task streams the records of a cursor that its action returns. */
  private record Head<T>(long limit) implements PartitionAction<T, Cursor<T>> {
    @Override
    public Cursor<T> run(Cursor<T> records, RunningTask task) {
      return limit == Long.MAX_VALUE ? records : records.limit(limit);
    }
  }

  private static <U> Job.Reader<U> first(long limit) {
    return (results, reports) -> results.read(reports, limit);
  }

  /** The jobs that save its checkpoints carry the caller's local properties. */
  private <U> Job<U> inBackground(Job<U> job, RDD<?> rdd, PartitionAction<?, ?> action) {
    Map<String, String> properties = new HashMap<>(localProperties());
    job.awaitOn(asyncJobs, () -> localProperties.set(properties), rdd, action);
    return job;
  }

  private <T, U> Job<U> startJob(
      RDD<T> rdd, int[] partitions, PartitionAction<T, ?> action, Job.Reader<U> reader) {
    CallSite site = CallSite.capture();
    if (isClosed()) {
      throw new IllegalStateException(
          site + " uses a context that was stopped by " + closedAt.get() + ".");
    }
    if (rdd.lineage() != lineage) {
      throw new SpindleException(
          site + " uses an RDD of another context. Make it again in this one.");
    }
    int count = rdd.partitionCount();
    for (int partition : partitions) {
      if (partition < 0 || partition >= count) {
        throw new IllegalArgumentException(
            site + " asks for partition " + partition + ", but the RDD has " + count + ".");
      }
    }
    JavaSerialization.checkSerializable(action, "the function given to " + site);
    String name = localProperties().getOrDefault(CALL_SITE, site.toString());
    JobResults results = blocks.expectResults(name, partitions.length);
    StageDefinition stage =
        new LineageStage(name, rdd, new StagePlan.Result(action, results.route()), stages);
    JobRequest request = new JobRequest(stage, partitions.clone(), Map.copyOf(localProperties()));
    return new Job<>(scheduler.submit(request), request.partitions(), results, reader, outcomes);
  }

  private static ClusterManager managerOf(String master) {
    for (ClusterManager manager :
        ServiceLoader.load(ClusterManager.class, Driver.class.getClassLoader())) {
      if (manager.accepts(master)) {
        return manager;
      }
    }
    throw new SpindleException(
        "'" + master + "' is not a master that can be used here. " + CoreSettings.MASTER.help());
  }
}
