package dev.spindle.yarn.allocation;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorLoss;
import java.util.List;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;

/** What the allocator decides. No call may wait or call back. */
public interface Decisions {
  void ask(Ask ask);

  /** Takes back one ask, which is also how YARN's client is told that it was granted. */
  void withdraw(Ask ask);

  /** Changes the hosts on which no container is wanted. */
  void avoid(List<String> added, List<String> removed);

  void release(ContainerId container);

  void launch(Container container, ExecutorId executor);

  void executorDraining(ExecutorId executor);

  void executorLost(ExecutorId executor, ExecutorLoss loss);

  /** Too many executors have failed, and no more are asked for. */
  void giveUp(String message);
}
