package dev.spindle.core.cluster;

import java.util.List;

/** The executors of one context, as the driver sees them. Thread-safe. */
public interface SchedulerBackend extends AutoCloseable {
  String applicationId();

  /** The task slots that the application asked for, however many have arrived. */
  int expectedSlots();

  /** Queues commands without waiting. Those for an executor that is gone are dropped. */
  void send(ExecutorId executor, List<ExecutorCommand> commands);

  /** Ends an executor without waiting. Its loss is reported as usual, and it is replaced. */
  void killExecutor(ExecutorId executor, String reason);

  /** Stops all executors and removes their files. */
  @Override
  void close();
}
