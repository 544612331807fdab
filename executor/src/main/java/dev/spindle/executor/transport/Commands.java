package dev.spindle.executor.transport;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.settings.Settings;
import dev.spindle.proto.DriverMessage;
import dev.spindle.proto.DriverMessage.StageAttempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The driver's commands and settings, to and from the wire. */
public final class Commands {
  private Commands() {}

  /** Returns the messages that carry these commands, pieces included. */
  public static List<DriverMessage> toWire(List<ExecutorCommand> commands) {
    List<DriverMessage> messages = new ArrayList<>();
    for (ExecutorCommand command : commands) {
      PayloadCutter payloads =
          new PayloadCutter(
              piece -> messages.add(DriverMessage.newBuilder().setPiece(piece).build()));
      messages.add(encode(command, payloads).build());
    }
    return messages;
  }

  public static ExecutorCommand fromWire(DriverMessage message, PayloadJoiner payloads) {
    ExecutorCommand command = decode(message, payloads);
    payloads.clear();
    return command;
  }

  public static DriverMessage welcome(Settings settings, int expectedExecutors) {
    DriverMessage.Welcome.Builder welcome =
        DriverMessage.Welcome.newBuilder().setExpectedExecutors(expectedExecutors);
    settings
        .asMap()
        .forEach(
            (key, value) ->
                welcome.addSettings(
                    DriverMessage.Setting.newBuilder().setKey(key).setValue(value)));
    return DriverMessage.newBuilder().setWelcome(welcome).build();
  }

  public static Settings settingsOf(DriverMessage.Welcome welcome) {
    Map<String, String> values = new HashMap<>();
    welcome.getSettingsList().forEach(setting -> values.put(setting.getKey(), setting.getValue()));
    return new Settings(values);
  }

  private static DriverMessage.Builder encode(ExecutorCommand command, PayloadCutter payloads) {
    DriverMessage.Builder message = DriverMessage.newBuilder();
    if (command instanceof ExecutorCommand.LaunchTask launch) {
      return message.setLaunchTask(
          DriverMessage.LaunchTask.newBuilder()
              .setTaskId(launch.taskId())
              .setStage(stage(launch.stageId(), launch.stageAttempt()))
              .setPartition(launch.partition())
              .setAttemptNumber(launch.attemptNumber())
              .setInput(payloads.cut(launch.input())));
    } else if (command instanceof ExecutorCommand.AddStage add) {
      return message.setAddStage(
          DriverMessage.AddStage.newBuilder()
              .setStage(stage(add.stageId(), add.stageAttempt()))
              .setCode(payloads.cut(add.code())));
    } else if (command instanceof ExecutorCommand.DropStage drop) {
      return message.setDropStage(stage(drop.stageId(), drop.stageAttempt()));
    } else if (command instanceof ExecutorCommand.KillTask kill) {
      return message.setKillTask(
          DriverMessage.KillTask.newBuilder()
              .setTaskId(kill.taskId())
              .setInterruptThread(kill.interruptThread())
              .setReason(kill.reason()));
    } else if (command instanceof ExecutorCommand.RecallTask recall) {
      return message.setRecallTask(recall.taskId());
    } else if (command instanceof ExecutorCommand.RemoveShuffle remove) {
      return message.setRemoveShuffle(remove.shuffleId());
    } else if (command instanceof ExecutorCommand.RemoveBlocks remove) {
      return message.setRemoveBlocks(Names.toWire(new BlockId(remove.kind(), remove.owner(), 0)));
    }
    throw new IllegalArgumentException("No wire form for " + command.getClass());
  }

  private static ExecutorCommand decode(DriverMessage message, PayloadJoiner payloads) {
    return switch (message.getKindCase()) {
      case LAUNCH_TASK -> {
        DriverMessage.LaunchTask launch = message.getLaunchTask();
        yield new ExecutorCommand.LaunchTask(
            launch.getTaskId(),
            launch.getStage().getStageId(),
            launch.getStage().getAttempt(),
            launch.getPartition(),
            launch.getAttemptNumber(),
            payloads.get(launch.getInput()));
      }
      case ADD_STAGE -> {
        DriverMessage.AddStage add = message.getAddStage();
        yield new ExecutorCommand.AddStage(
            add.getStage().getStageId(), add.getStage().getAttempt(), payloads.get(add.getCode()));
      }
      case DROP_STAGE ->
          new ExecutorCommand.DropStage(
              message.getDropStage().getStageId(), message.getDropStage().getAttempt());
      case KILL_TASK -> {
        DriverMessage.KillTask kill = message.getKillTask();
        yield new ExecutorCommand.KillTask(
            kill.getTaskId(), kill.getInterruptThread(), kill.getReason());
      }
      case RECALL_TASK -> new ExecutorCommand.RecallTask(message.getRecallTask());
      case REMOVE_SHUFFLE -> new ExecutorCommand.RemoveShuffle(message.getRemoveShuffle());
      case REMOVE_BLOCKS -> {
        BlockId any = Names.fromWire(message.getRemoveBlocks());
        yield new ExecutorCommand.RemoveBlocks(any.kind(), any.owner());
      }
      default -> throw new IllegalArgumentException("Not a command: " + message.getKindCase());
    };
  }

  private static StageAttempt stage(int stageId, int attempt) {
    return StageAttempt.newBuilder().setStageId(stageId).setAttempt(attempt).build();
  }
}
