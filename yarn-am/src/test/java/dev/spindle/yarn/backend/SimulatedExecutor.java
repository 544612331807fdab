package dev.spindle.yarn.backend;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorCommand.LaunchTask;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.scheduler.ShuffleDefinition;
import dev.spindle.yarn.backend.SimulatedStage.Cached;
import dev.spindle.yarn.backend.SimulatedStage.Code;
import dev.spindle.yarn.backend.SimulatedStage.Data;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An executor behind an ordered link with random delays. It checks the commands that it gets. */
final class SimulatedExecutor {
  private static final class Run {
    final LaunchTask task;
    final Code code;
    final Map<BlockId, Data> computedBlocks = new LinkedHashMap<>();
    final Map<BlockId, Long> fingerprints = new LinkedHashMap<>();
    final Set<String> origins = new HashSet<>();
    boolean killed;

    Run(LaunchTask task, Code code) {
      this.task = task;
      this.code = code;
    }

    String label() {
      return code.stage().name + "/" + task.partition();
    }
  }

  final ExecutorInfo info;
  final Map<BlockId, Data> cache = new LinkedHashMap<>();
  boolean failsOften;
  boolean hasHungTask;

  private final Simulation world;
  private final Map<List<Integer>, Code> stages = new HashMap<>();
  private final Deque<Run> queue = new ArrayDeque<>();
  private final List<Run> running = new ArrayList<>();
  private final Link commandLink;
  private final Link reportLink;
  private final boolean linkDiesToo;
  private boolean alive = true;

  SimulatedExecutor(Simulation world, ExecutorInfo info) {
    this.world = world;
    this.info = info;
    this.commandLink = new Link(world);
    this.reportLink = new Link(world);
    this.linkDiesToo = world.random.nextBoolean();
  }

  boolean isClean() {
    return stages.isEmpty() && isIdle();
  }

  boolean isIdle() {
    return queue.isEmpty() && running.isEmpty();
  }

  void die() {
    alive = false;
    running.forEach(run -> world.committing.remove(run.label(), run.task.taskId()));
  }

  void deliver(List<ExecutorCommand> commands) {
    whileAlive(commandLink.nextArrival(), () -> commands.forEach(this::obey));
  }

  void evictOneBlock() {
    cache.keySet().stream().findFirst().ifPresent(this::drop);
  }

  private void drop(BlockId block) {
    if (cache.remove(block) != null) {
      report(new ExecutorReport.BlockDropped(block));
    }
  }

  private void obey(ExecutorCommand command) {
    if (command instanceof ExecutorCommand.AddStage add) {
      Code code = world.unpack(add.code(), Code.class);
      assertThat(stages.put(List.of(add.stageId(), add.stageAttempt()), code)).isNull();
    } else if (command instanceof ExecutorCommand.DropStage drop) {
      requireNonNull(stages.remove(List.of(drop.stageId(), drop.stageAttempt())));
    } else if (command instanceof LaunchTask task) {
      queue.add(
          new Run(task, requireNonNull(stages.get(List.of(task.stageId(), task.stageAttempt())))));
      startTasks();
    } else if (command instanceof ExecutorCommand.KillTask kill) {
      withdraw(kill.taskId());
      running.forEach(run -> run.killed |= run.task.taskId() == kill.taskId());
    } else if (command instanceof ExecutorCommand.RecallTask recall) {
      if (withdraw(recall.taskId())) {
        world.count("recall");
      }
    } else if (command instanceof ExecutorCommand.RemoveBlocks remove) {
      world.count("cache rollback");
      cache.keySet().removeIf(block -> block.owner() == remove.owner());
    }
  }

  private boolean withdraw(long taskId) {
    boolean waiting = queue.removeIf(run -> run.task.taskId() == taskId);
    if (waiting) {
      report(new ExecutorReport.TaskEnded(taskId, new TaskOutcome.Killed(""), new TaskMetrics()));
    }
    return waiting;
  }

  private void startTasks() {
    while (running.size() < info.slots() && !queue.isEmpty()) {
      Run run = queue.remove();
      running.add(run);
      Optional<TaskOutcome> failure = readInput(run);
      whileAlive(
          world.now + world.taskNanos(),
          () -> failure.ifPresentOrElse(outcome -> end(run, outcome), () -> finish(run)));
    }
  }

  private Optional<TaskOutcome> readInput(Run run) {
    for (Cached rdd : run.code.stage().cached) {
      BlockId block = BlockId.ofPartition(rdd.rddId(), run.task.partition());
      if (run.task.attemptNumber() > 0 && !world.blocks.locations(block).contains(info.id())) {
        drop(block);
      }
      Data data = cache.containsKey(block) ? cache.get(block) : world.fetchBlock(block);
      if (data == null) {
        data = new Data(new HashSet<>());
        Optional<TaskOutcome> failure = fetch(run, rdd.inputs(), data.origins());
        if (failure.isPresent()) {
          return failure;
        }
        if (rdd.isRandom()) {
          data.origins().add(block + "=" + run.task.taskId());
        }
        run.computedBlocks.put(block, data);
      }
      boolean isLocal = cache.containsKey(block) || run.computedBlocks.containsKey(block);
      run.fingerprints.put(
          block, isLocal ? data.checksum() | 1 : ExecutorReport.BlocksSeen.AS_LISTED);
      run.origins.addAll(data.origins());
    }
    return fetch(run, run.code.stage().direct, run.origins);
  }

  private Optional<TaskOutcome> fetch(Run run, List<ShuffleDefinition> shuffles, Set<String> into) {
    for (ShuffleDefinition shuffle : shuffles) {
      int id = shuffle.shuffleId();
      MapLocations locations = run.code.locations().get(id);
      if (locations == null) {
        world.count("hole in the cache");
        return Optional.of(
            new TaskOutcome.FetchFailed(id, TaskOutcome.FetchFailed.NO_MAP, 0, false, ""));
      }
      for (int map = 0; map < locations.taskIds().length; map++) {
        long taskId = locations.taskIds()[map];
        NodeId node = locations.nodes()[map];
        Map<Long, Data> files = world.cluster.serves(node) ? world.yarn.files.get(node) : null;
        if (files == null || !files.containsKey(taskId)) {
          world.count("failed fetch");
          return Optional.of(new TaskOutcome.FetchFailed(id, map, taskId, files == null, ""));
        }
        into.addAll(files.get(taskId).origins());
      }
    }
    return Optional.empty();
  }

  /** Half of all killed tasks do not notice, and a few never end. */
  private void finish(Run run) {
    if (run.killed && world.weather != Weather.CALM && world.random.nextInt(8) == 0) {
      hasHungTask = true;
    } else if (run.killed && world.random.nextBoolean()) {
      end(run, new TaskOutcome.Killed(""));
    } else if (run.code.stage().isResult) {
      overLink(
          () -> {
            var unused =
                world
                    .inbox()
                    .mayCommit(run.task.taskId())
                    .thenAccept(granted -> whileAlive(world.soon(), () -> commit(run, granted)));
          });
    } else {
      succeedOrFail(run);
    }
  }

  private void commit(Run run, boolean granted) {
    if (!granted) {
      world.count("denied commit");
      end(run, new TaskOutcome.CommitDenied());
      return;
    }
    assertThat(world.committing.put(run.label(), run.task.taskId())).as("other committer").isNull();
    whileAlive(
        world.now + world.taskNanos(),
        () -> {
          world.committing.remove(run.label());
          world.committed.put(run.label(), new Data(run.origins));
          succeedOrFail(run);
        });
  }

  private void succeedOrFail(Run run) {
    if (world.random.nextInt(failsOften ? 2 : 30) == 0) {
      end(run, new TaskOutcome.Failed(true, "", new byte[0]));
      return;
    }
    if (run.code.stage().isRandom) {
      run.origins.add(run.label() + "=" + run.task.taskId());
    }
    Data data = new Data(run.origins);
    world.yarn.files.get(info.node()).put(run.task.taskId(), data);
    report(new ExecutorReport.BlocksSeen(run.task.taskId(), run.fingerprints));
    // Of two tasks that compute a block here at once, only one may cache it.
    run.computedBlocks.keySet().removeAll(cache.keySet());
    cache.putAll(run.computedBlocks);
    end(
        run,
        new TaskOutcome.Succeeded(
            world.pack(data),
            new MapStatus(data.checksum()),
            world.pack(run.label()),
            List.copyOf(run.computedBlocks.keySet())));
  }

  private void end(Run run, TaskOutcome outcome) {
    running.remove(run);
    TaskMetrics metrics = new TaskMetrics();
    metrics.add(Metric.RUN_NANOS, world.taskNanos());
    ExecutorReport ended = new ExecutorReport.TaskEnded(run.task.taskId(), outcome, metrics);
    report(ended);
    if (world.random.nextInt(20) == 0) {
      report(ended);
    }
    startTasks();
  }

  private void report(ExecutorReport report) {
    overLink(() -> world.inbox().received(info.id(), List.of(report)));
  }

  /** What was sent before a death may be lost, or arrive after the news of it. */
  private void overLink(Runnable arrival) {
    reportLink.send(
        () -> {
          if (alive || !linkDiesToo) {
            arrival.run();
          }
        });
  }

  private void whileAlive(long time, Runnable action) {
    world.at(
        time,
        () -> {
          if (alive) {
            action.run();
          }
        });
  }
}
