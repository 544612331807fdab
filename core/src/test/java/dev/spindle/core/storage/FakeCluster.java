package dev.spindle.core.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.memory.OffHeapPool;
import dev.spindle.core.memory.UnifiedMemoryManager;
import dev.spindle.core.page.LocalDirs;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.TaskServices;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Real block managers, joined by plain calls, with a driver that only keeps locations. */
final class FakeCluster {
  static final long POOL_BYTES = 4 << 20;
  static final long OFF_HEAP_BYTES = 1 << 20;

  final Codecs codecs = new Codecs(new Settings(Map.of()), getClass().getClassLoader());
  final BlockManagerMaster master = new BlockManagerMaster();
  final Map<BlockId, byte[]> driverBlocks = new ConcurrentHashMap<>();
  final List<ExecutorId> fetchedFrom = new CopyOnWriteArrayList<>();
  final Map<ExecutorId, Member> members = new ConcurrentHashMap<>();

  /** Changes what peers send. */
  UnaryOperator<byte[]> wire = bytes -> bytes;

  Supplier<BlockSink> driverSink =
      () -> {
        throw new AssertionError("Nothing should go to the driver");
      };

  private final Path folder;
  private final AtomicLong nextTaskId = new AtomicLong();

  FakeCluster(Path folder) {
    this.folder = folder;
  }

  Member join(int number, String host) {
    Member member = new Member(new ExecutorInfo(new ExecutorId(number), new NodeId(host, 1), 1));
    members.put(member.id, member);
    return member;
  }

  /** One executor. */
  final class Member implements ClusterLink {
    final ExecutorId id;
    final UnifiedMemoryManager memory = new UnifiedMemoryManager(POOL_BYTES, 0.5, 1);
    final BlockManager blocks;
    private final TaskServices services;
    private final Path root;

    Member(ExecutorInfo info) {
      id = info.id();
      root = folder.resolve("executor-" + id.number());
      LocalDirs dirs = new LocalDirs(List.of(root), "files");
      blocks = new BlockManager(info, memory, new OffHeapPool(OFF_HEAP_BYTES), codecs, dirs, this);
      services =
          new TaskServices(
              info,
              new Settings(Map.of()),
              getClass().getClassLoader(),
              codecs,
              dirs,
              false,
              root,
              this,
              blocks.broadcasts());
    }

    RunningTask startTask() {
      return startTask(0);
    }

    RunningTask startTask(int attemptNumber) {
      ExecutorCommand.LaunchTask launch =
          new ExecutorCommand.LaunchTask(
              nextTaskId.getAndIncrement(), 0, 0, 0, attemptNumber, new byte[0]);
      return new RunningTask(launch, 1, Map.of(), services, memory.startTask(blocks::evict));
    }

    /** Ends a task on the executor. The driver has yet to hear of it. */
    BlockManager.Cached end(RunningTask task, boolean succeeded) {
      assertThat(task.listeners().finish(null)).isNull();
      task.memory().close();
      return blocks.endTask(task, succeeded);
    }

    void succeed(RunningTask task) {
      BlockManager.Cached cached = end(task, true);
      cached.blocks().forEach(block -> master.add(block, id));
      cached.replicas().forEach(replica -> master.add(replica.block(), replica.holder()));
    }

    List<Path> files() throws IOException {
      try (Stream<Path> all = Files.walk(Files.createDirectories(root))) {
        return all.filter(Files::isRegularFile).toList();
      }
    }

    @Override
    public void report(ExecutorReport report) {
      if (report instanceof ExecutorReport.BlockAdded added) {
        master.add(added.block(), id);
      } else if (report instanceof ExecutorReport.BlockDropped dropped) {
        master.remove(dropped.block(), id);
      }
    }

    @Override
    public boolean mayCommit(long taskId) {
      throw new UnsupportedOperationException();
    }

    @Override
    public InputStream fetchShuffle(NodeId node, ShuffleRange range) {
      throw new UnsupportedOperationException();
    }

    @Override
    public List<ExecutorId> holdersOf(BlockId block) {
      return master.locations(block);
    }

    @Override
    public Optional<InputStream> fetchBlock(BlockId block, ExecutorId holder) throws IOException {
      fetchedFrom.add(holder);
      if (holder.equals(ExecutorId.DRIVER)) {
        return Optional.ofNullable(driverBlocks.get(block)).map(ByteArrayInputStream::new);
      }
      Member peer = members.get(holder);
      if (peer == null) {
        throw new IOException("Connection refused");
      }
      try (InputStream bytes = peer.blocks.openForPeer(block).orElse(null)) {
        return bytes == null
            ? Optional.empty()
            : Optional.of(new ByteArrayInputStream(wire.apply(bytes.readAllBytes())));
      }
    }

    @Override
    public BlockSink sendBlock(BlockId block, long tag, ExecutorId target) {
      return target.equals(ExecutorId.DRIVER)
          ? driverSink.get()
          : members.get(target).blocks.receiveReplica(block, tag);
    }

    @Override
    public Map<ExecutorId, NodeId> peers() {
      return members.values().stream()
          .filter(other -> !other.id.equals(id))
          .collect(Collectors.toMap(other -> other.id, other -> other.services.executor().node()));
    }
  }
}
