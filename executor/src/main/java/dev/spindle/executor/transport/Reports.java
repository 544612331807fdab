package dev.spindle.executor.transport;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapStatus;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.Replica;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.proto.ExecutorMessage;
import dev.spindle.proto.ExecutorMessage.BlocksSeen;
import dev.spindle.proto.ExecutorMessage.MapOutput;
import dev.spindle.proto.ExecutorMessage.TaskEnded;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An executor's reports, to and from the wire. */
public final class Reports {
  private static final List<Metric> METRICS = List.of(Metric.values());
  private static final List<TaskNote.Kind> NOTE_KINDS = List.of(TaskNote.Kind.values());

  private Reports() {}

  /** Returns the messages that carry this report, pieces included. */
  public static List<ExecutorMessage> toWire(ExecutorReport report) {
    List<ExecutorMessage> messages = new ArrayList<>(1);
    ExecutorMessage.Builder message = ExecutorMessage.newBuilder();
    if (report instanceof ExecutorReport.TaskEnded ended) {
      PayloadCutter payloads =
          new PayloadCutter(
              piece -> messages.add(ExecutorMessage.newBuilder().setPiece(piece).build()));
      TaskEnded.Builder wire = encode(ended.outcome(), payloads).setTaskId(ended.taskId());
      for (Metric metric : METRICS) {
        wire.addMetrics(ended.metrics().get(metric));
      }
      for (TaskNote note : ended.metrics().notes()) {
        wire.addNotes(
            ExecutorMessage.Note.newBuilder()
                .setKind(NOTE_KINDS.indexOf(note.kind()))
                .setSubject(note.subject())
                .setAmount(note.amount()));
      }
      message.setTaskEnded(wire);
    } else if (report instanceof ExecutorReport.BlockSized sized) {
      message.setBlockSized(
          ExecutorMessage.BlockSized.newBuilder()
              .setBlock(Names.toWire(sized.block()))
              .setMemoryBytes(sized.memoryBytes())
              .setDiskBytes(sized.diskBytes()));
    } else if (report instanceof ExecutorReport.BlocksSeen seen) {
      BlocksSeen.Builder wire = message.getBlocksSeenBuilder().setTaskId(seen.taskId());
      seen.fingerprints()
          .forEach((block, print) -> wire.addBlocks(Names.toWire(block)).addFingerprints(print));
    } else if (report instanceof ExecutorReport.BlockAdded added) {
      message.setBlockAdded(Names.toWire(added.block()));
    } else if (report instanceof ExecutorReport.BlockDropped dropped) {
      message.setBlockDropped(Names.toWire(dropped.block()));
    } else {
      throw new IllegalArgumentException("No wire form for " + report.getClass());
    }
    messages.add(message.build());
    return messages;
  }

  public static ExecutorReport fromWire(ExecutorMessage message, PayloadJoiner payloads) {
    return switch (message.getKindCase()) {
      case TASK_ENDED -> {
        TaskEnded ended = message.getTaskEnded();
        TaskMetrics metrics = new TaskMetrics();
        for (int i = 0; i < METRICS.size(); i++) {
          metrics.add(METRICS.get(i), ended.getMetrics(i));
        }
        for (ExecutorMessage.Note note : ended.getNotesList()) {
          metrics.note(
              new TaskNote(NOTE_KINDS.get(note.getKind()), note.getSubject(), note.getAmount()));
        }
        TaskOutcome outcome = decodeOutcome(ended, payloads);
        payloads.clear();
        yield new ExecutorReport.TaskEnded(ended.getTaskId(), outcome, metrics);
      }
      case BLOCK_SIZED -> {
        ExecutorMessage.BlockSized sized = message.getBlockSized();
        yield new ExecutorReport.BlockSized(
            Names.fromWire(sized.getBlock()), sized.getMemoryBytes(), sized.getDiskBytes());
      }
      case BLOCKS_SEEN -> decodeBlocksSeen(message.getBlocksSeen());
      case BLOCK_ADDED -> new ExecutorReport.BlockAdded(Names.fromWire(message.getBlockAdded()));
      case BLOCK_DROPPED ->
          new ExecutorReport.BlockDropped(Names.fromWire(message.getBlockDropped()));
      default -> throw new IllegalArgumentException("Not a report: " + message.getKindCase());
    };
  }

  private static TaskEnded.Builder encode(TaskOutcome outcome, PayloadCutter payloads) {
    TaskEnded.Builder ended = TaskEnded.newBuilder();
    if (outcome instanceof TaskOutcome.Succeeded succeeded) {
      return ended.setSucceeded(encodeSuccess(succeeded, payloads));
    } else if (outcome instanceof TaskOutcome.Failed failed) {
      return ended.setFailed(
          ExecutorMessage.Failed.newBuilder()
              .setRetryable(failed.retryable())
              .setDescription(failed.description())
              .setException(payloads.cut(failed.exception())));
    } else if (outcome instanceof TaskOutcome.FetchFailed failed) {
      return ended.setFetchFailed(
          ExecutorMessage.FetchFailed.newBuilder()
              .setShuffleId(failed.shuffleId())
              .setMapIndex(failed.mapIndex())
              .setMapTaskId(failed.mapTaskId())
              .setNodeUnreachable(failed.nodeUnreachable())
              .setDescription(failed.description()));
    } else if (outcome instanceof TaskOutcome.Killed killed) {
      return ended.setKilled(killed.reason());
    } else if (outcome instanceof TaskOutcome.CommitDenied) {
      return ended.setCommitDenied(true);
    }
    throw new IllegalArgumentException("No wire form for " + outcome.getClass());
  }

  private static ExecutorMessage.Succeeded.Builder encodeSuccess(
      TaskOutcome.Succeeded succeeded, PayloadCutter payloads) {
    ExecutorMessage.Succeeded.Builder wire =
        ExecutorMessage.Succeeded.newBuilder()
            .setResult(payloads.cut(succeeded.result()))
            .setAccumulatorUpdates(payloads.cut(succeeded.accumulatorUpdates()));
    succeeded.cachedBlocks().forEach(block -> wire.addCachedBlocks(Names.toWire(block)));
    for (Replica replica : succeeded.replicas()) {
      wire.addReplicas(
          ExecutorMessage.Replica.newBuilder()
              .setBlock(Names.toWire(replica.block()))
              .setHolder(replica.holder().number()));
    }
    MapStatus status = succeeded.mapStatus();
    if (status != null) {
      wire.setMapOutput(MapOutput.newBuilder().setChecksum(status.checksum()));
    }
    return wire;
  }

  private static TaskOutcome decodeOutcome(TaskEnded ended, PayloadJoiner payloads) {
    return switch (ended.getOutcomeCase()) {
      case SUCCEEDED -> {
        ExecutorMessage.Succeeded succeeded = ended.getSucceeded();
        yield new TaskOutcome.Succeeded(
            payloads.get(succeeded.getResult()),
            succeeded.hasMapOutput() ? new MapStatus(succeeded.getMapOutput().getChecksum()) : null,
            payloads.get(succeeded.getAccumulatorUpdates()),
            succeeded.getCachedBlocksList().stream().map(Names::fromWire).toList(),
            succeeded.getReplicasList().stream().map(Reports::decodeReplica).toList());
      }
      case FAILED -> {
        ExecutorMessage.Failed failed = ended.getFailed();
        yield new TaskOutcome.Failed(
            failed.getRetryable(), failed.getDescription(), payloads.get(failed.getException()));
      }
      case FETCH_FAILED -> {
        ExecutorMessage.FetchFailed failed = ended.getFetchFailed();
        yield new TaskOutcome.FetchFailed(
            failed.getShuffleId(),
            failed.getMapIndex(),
            failed.getMapTaskId(),
            failed.getNodeUnreachable(),
            failed.getDescription());
      }
      case KILLED -> new TaskOutcome.Killed(ended.getKilled());
      case COMMIT_DENIED -> new TaskOutcome.CommitDenied();
      case OUTCOME_NOT_SET ->
          throw new IllegalArgumentException("Task " + ended.getTaskId() + " has no outcome");
    };
  }

  private static Replica decodeReplica(ExecutorMessage.Replica replica) {
    return new Replica(Names.fromWire(replica.getBlock()), new ExecutorId(replica.getHolder()));
  }

  private static ExecutorReport decodeBlocksSeen(BlocksSeen seen) {
    Map<BlockId, Long> fingerprints = new HashMap<>();
    for (int i = 0; i < seen.getBlocksCount(); i++) {
      fingerprints.put(Names.fromWire(seen.getBlocks(i)), seen.getFingerprints(i));
    }
    return new ExecutorReport.BlocksSeen(seen.getTaskId(), fingerprints);
  }
}
