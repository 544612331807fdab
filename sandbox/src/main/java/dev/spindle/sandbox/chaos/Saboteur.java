package dev.spindle.sandbox.chaos;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Carries out one fault. */
final class Saboteur {
  /** Longer than the job's network timeout, so that some frozen executors wake up dismissed. */
  private static final Duration LONGEST_FREEZE = ChaosRun.NETWORK_TIMEOUT.multipliedBy(3);

  private final Target target;
  private final Fault fault;
  private final Random random;

  Saboteur(Target target, Fault fault) {
    this.target = target;
    this.fault = fault;
    this.random = new Random(fault.seed());
  }

  /** Returns whether there was something to break. {@code taskProcess} runs the fault's task. */
  boolean strike(long taskProcess) throws IOException, InterruptedException {
    Optional<ProcessHandle> executor = pickExecutor(taskProcess);
    return switch (fault.kind()) {
      case KILL_EXECUTOR -> executor.isPresent() && kill(executor.get());
      case FREEZE_EXECUTOR -> executor.isPresent() && freeze(executor.get());
      case STOP_NODE -> {
        Optional<Path> disk = executor.flatMap(target::diskOf);
        yield disk.isPresent() && target.cluster().replaceNode(disk.get());
      }
      case KILL_MASTER -> target.containers(Target.MASTER).stream().anyMatch(this::kill);
      case DELETE_SHUFFLE_FILES, CORRUPT_SHUFFLE_FILES -> damageShuffleFiles();
      case RESTART_RESOURCE_MANAGER -> {
        target.cluster().restartResourceManager();
        yield true;
      }
    };
  }

  /** The one that runs the task, or as often any. */
  private Optional<ProcessHandle> pickExecutor(long taskProcess) {
    List<ProcessHandle> executors = new ArrayList<>(target.containers(Target.EXECUTOR));
    boolean ownsTask = random.nextBoolean();
    Collections.shuffle(executors, new Random(random.nextLong()));
    return executors.stream()
        .filter(process -> ownsTask && process.pid() == taskProcess)
        .findFirst()
        .or(() -> executors.stream().findFirst());
  }

  private boolean kill(ProcessHandle process) {
    return random.nextInt(4) == 0 ? process.destroy() : process.destroyForcibly();
  }

  private boolean freeze(ProcessHandle process) throws IOException, InterruptedException {
    if (!signal("STOP", process)) {
      return false;
    }
    long millis = random.nextLong(LONGEST_FREEZE.toMillis());
    if (random.nextInt(3) > 0) { // The others never wake.
      CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(() -> thaw(process));
    }
    return true;
  }

  private static void thaw(ProcessHandle process) {
    try {
      signal("CONT", process);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A handle knows when its process started, so a reused id is never signalled. */
  private static boolean signal(String name, ProcessHandle process)
      throws IOException, InterruptedException {
    return process.isAlive()
        && new ProcessBuilder(
                    "sh", "-c", "kill -s \"$0\" \"$1\"", name, Long.toString(process.pid()))
                .start()
                .waitFor()
            == 0;
  }

  private boolean damageShuffleFiles() throws IOException {
    List<Path> files = new ArrayList<>(target.shuffleFiles());
    Collections.shuffle(files, random);
    boolean damaged = false;
    for (Path file : files.subList(0, (files.size() + 1) / 2)) {
      try {
        damaged |=
            fault.kind() == Fault.Kind.DELETE_SHUFFLE_FILES
                ? Files.deleteIfExists(file)
                : corrupt(file);
      } catch (NoSuchFileException e) {
        // The application or the loss of its node removed it first.
      }
    }
    return damaged;
  }

  /** Cuts the file short, or flips a few bits. */
  private boolean corrupt(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      long size = channel.size();
      if (size == 0) {
        return false;
      }
      if (random.nextInt(4) == 0) {
        channel.truncate(random.nextLong(size));
        return true;
      }
      for (int flips = 1 + random.nextInt(4); flips > 0; flips--) {
        long position = random.nextLong(size);
        ByteBuffer one = ByteBuffer.allocate(1);
        channel.read(one, position);
        one.put(0, (byte) (one.get(0) ^ (1 << random.nextInt(Byte.SIZE))));
        channel.write(one.clear(), position);
      }
      return true;
    }
  }
}
