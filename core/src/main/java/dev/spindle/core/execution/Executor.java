package dev.spindle.core.execution;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockServer;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.common.Threads;
import dev.spindle.core.memory.OffHeapPool;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.shuffle.IndexShuffleBlockResolver;
import dev.spindle.core.storage.BlockManager;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.core.task.Broadcasts;
import dev.spindle.core.task.TaskServices;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks that the driver sends, a slot's worth at a time, and serves what they leave
 * behind. Thread-safe.
 */
public final class Executor implements BlockServer, AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(Executor.class);

  /**
   * Each step of a stage takes a few frames. This is address space, and holds about 50,000 steps.
   */
  private static final long TASK_STACK_BYTES = 32 << 20;

  private static final Duration CLOSE_WAIT = Duration.ofSeconds(2);

  private record StageAttempt(int stageId, int attempt) {}

  private final ClusterLink link;
  private final AddedFiles addedFiles;

  private final TaskRunner.Environment environment;
  private final ThreadPoolExecutor taskThreads;
  private final ExecutorService deleter =
      Executors.newSingleThreadExecutor(Threads.daemons("deleter"));
  private final Map<StageAttempt, LoadedStage> stages = new ConcurrentHashMap<>();
  private final Map<Long, TaskRunner> tasks = new ConcurrentHashMap<>();

  /** An executor in a process of its own, which fetches broadcasts. */
  public Executor(ExecutorSetup setup, ClusterLink link) {
    this(setup, link, null);
  }

  /** With {@code driversBroadcasts}, tasks use the driver's own values. */
  public Executor(ExecutorSetup setup, ClusterLink link, @Nullable Broadcasts driversBroadcasts) {
    Settings settings = setup.settings();
    int slots = setup.info().slots();
    LocalDirs dirs = new LocalDirs(setup.localDirs(), privateFolderName(setup.info().id()));
    Path filesRoot =
        setup
            .filesRoot()
            .orElseGet(() -> ProvidedFiles.linkInto(dirs.privateFolder("files"), settings));
    this.link = link;
    this.addedFiles = new AddedFiles(filesRoot, link, setup.classLoader());
    Codecs codecs = new Codecs(settings, addedFiles);

    boolean compress = settings.find(CoreSettings.SHUFFLE_COMPRESS).orElse(true);
    UnifiedMemoryManager memory = UnifiedMemoryManager.forThisJvm(settings, slots);
    OffHeapPool offHeap = new OffHeapPool(StorageSettings.offHeapBytes(settings));
    BlockManager blocks = new BlockManager(setup.info(), memory, offHeap, codecs, dirs, link);
    this.environment =
        new TaskRunner.Environment(
            new TaskServices(
                setup.info(),
                settings,
                addedFiles,
                codecs,
                dirs,
                compress,
                filesRoot,
                link,
                Objects.requireNonNullElse(driversBroadcasts, blocks.broadcasts())),
            memory,
            blocks,
            new IndexShuffleBlockResolver(dirs),
            new JvmReadings());
    environment.jvm().start();
    this.taskThreads =
        new ThreadPoolExecutor(
            slots,
            slots,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Threads.daemons("task", TASK_STACK_BYTES));
    taskThreads.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    taskThreads.prestartAllCoreThreads();
  }

  /** What an executor's own folder is called, in each of its node's. */
  public static String privateFolderName(ExecutorId executor) {
    return "executor-" + executor.number();
  }

  /** Never blocks. */
  public void handle(ExecutorCommand command) {
    if (command instanceof ExecutorCommand.LaunchTask launch) {
      launch(launch);
    } else if (command instanceof ExecutorCommand.AddStage add) {
      stages.put(
          new StageAttempt(add.stageId(), add.stageAttempt()),
          new LoadedStage(add.code(), addedFiles));
    } else if (command instanceof ExecutorCommand.DropStage drop) {
      stages.remove(new StageAttempt(drop.stageId(), drop.stageAttempt()));
    } else if (command instanceof ExecutorCommand.KillTask kill) {
      TaskRunner runner = tasks.get(kill.taskId());
      if (runner != null && !takeBack(kill.taskId(), kill.reason())) {
        runner.kill(kill.reason(), kill.interruptThread());
      }
    } else if (command instanceof ExecutorCommand.RecallTask recall) {
      takeBack(recall.taskId(), "recalled");
    } else if (command instanceof ExecutorCommand.RemoveShuffle remove) {
      deleteLater(() -> removeShuffle(remove.shuffleId()));
    } else {
      ExecutorCommand.RemoveBlocks remove = (ExecutorCommand.RemoveBlocks) command;
      deleteLater(environment.blocks().removeAll(remove.kind(), remove.owner()));
    }
  }

  @Override
  public InputStream openShuffle(ShuffleRange range) {
    return environment.shuffleFiles().open(range);
  }

  @Override
  public Optional<InputStream> openBlock(BlockId block) throws IOException {
    return environment.blocks().openForPeer(block);
  }

  @Override
  public BlockSink receiveBlock(BlockId block, long tag) {
    return environment.blocks().receiveReplica(block, tag);
  }

  /** Fails the tasks of a JVM that only collects garbage, without waiting for them to stop. */
  public void failTasksForThrashing() {
    for (TaskRunner runner : tasks.values()) {
      runner.abandon(TaskFailures.THRASHING);
    }
  }

  /** Stops the tasks and deletes this executor's own files. The node's shuffle files stay. */
  @Override
  public void close() {
    tasks.values().forEach(runner -> runner.kill("the executor is stopping", true));
    taskThreads.shutdownNow();
    environment.jvm().close();
    deleter.shutdownNow();
    try {
      taskThreads.awaitTermination(CLOSE_WAIT.toMillis(), TimeUnit.MILLISECONDS);
      deleter.awaitTermination(CLOSE_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    try {
      addedFiles.close();
      environment.services().localDirs().deletePrivateFiles();
    } catch (IOException e) {
      LOG.warn("Cannot delete the executor's files: {}", e.toString());
    }
  }

  private void launch(ExecutorCommand.LaunchTask launch) {
    LoadedStage stage =
        requireNonNull(
            stages.get(new StageAttempt(launch.stageId(), launch.stageAttempt())),
            "A task came before its stage");
    TaskRunner runner = new TaskRunner(launch, stage, environment, this::ended);
    tasks.put(launch.taskId(), runner);
    taskThreads.execute(runner);
  }

  private boolean takeBack(long taskId, String reason) {
    TaskRunner runner = tasks.get(taskId);
    if (runner == null || !taskThreads.remove(runner)) {
      return false;
    }
    ended(new ExecutorReport.TaskEnded(taskId, new TaskOutcome.Killed(reason), new TaskMetrics()));
    return true;
  }

  private void ended(ExecutorReport.TaskEnded report) {
    tasks.remove(report.taskId());
    link.report(report);
  }

  private void removeShuffle(int shuffleId) {
    try {
      environment.shuffleFiles().removeShuffle(shuffleId);
    } catch (IOException e) {
      LOG.warn("Cannot delete the files of shuffle {}: {}", shuffleId, e.toString());
    }
  }

  private void deleteLater(Runnable deletion) {
    try {
      deleter.execute(deletion);
    } catch (RejectedExecutionException e) {
      LOG.debug("The executor is closed, and its files go with it");
    }
  }
}
