package dev.spindle.executor.process;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.SchedulerInbox;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Records what a backend tells the scheduler. */
public final class FakeScheduler implements SchedulerInbox {
  public record Loss(ExecutorId executor, ExecutorLoss loss) {}

  public record CommitRequest(long taskId, CompletableFuture<Boolean> answer) {}

  public final Mailbox<ExecutorInfo> added = new Mailbox<>();
  public final Mailbox<ExecutorId> disconnected = new Mailbox<>();
  public final Mailbox<Loss> lost = new Mailbox<>();
  public final Mailbox<ExecutorReport> reports = new Mailbox<>();
  public final Mailbox<CommitRequest> commitRequests = new Mailbox<>();
  public final Mailbox<String> clusterFailures = new Mailbox<>();

  @Override
  public void executorAdded(ExecutorInfo executor) {
    added.put(executor);
  }

  @Override
  public void executorDisconnected(ExecutorId executor) {
    disconnected.put(executor);
  }

  @Override
  public void executorLost(ExecutorId executor, ExecutorLoss loss) {
    lost.put(new Loss(executor, loss));
  }

  @Override
  public void received(ExecutorId executor, List<ExecutorReport> received) {
    received.forEach(reports::put);
  }

  @Override
  public CompletableFuture<Boolean> mayCommit(long taskId) {
    CommitRequest request = new CommitRequest(taskId, new CompletableFuture<>());
    commitRequests.put(request);
    return request.answer();
  }

  @Override
  public void clusterFailed(String message) {
    clusterFailures.put(message);
  }
}
