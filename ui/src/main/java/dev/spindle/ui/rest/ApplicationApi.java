package dev.spindle.ui.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.CachedRdd;
import dev.spindle.core.event.status.JobStatus;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Answers what follows an application's id. Jobs and stages are listed newest first. */
record ApplicationApi(StatusStore status) {
  Object answer(Call call) {
    ExecutorJson executors = new ExecutorJson(status);
    StageJson stages = new StageJson(status, executors);
    return switch (call.shape()) {
      case "jobs" -> jobs(call.choices("status", "RUNNING", "SUCCEEDED", "FAILED", "UNKNOWN"));
      case "jobs/#" ->
          job(
              status
                  .job(call.number(1))
                  .orElseThrow(() -> Refusal.unknown("job " + call.number(1))));
      case "stages" -> stages.all(call);
      case "stages/#" -> stages.attempts(call.number(1), call);
      case "stages/#/#" -> stages.describe(detail(call).stage(), call, true);
      case "stages/#/#/taskList" -> new TaskJson(executors).list(detail(call), call);
      case "stages/#/#/taskSummary" -> TaskJson.summary(detail(call), call);
      case "executors" -> executors.alive();
      case "allexecutors" -> executors.all();
      case "storage/rdd" -> status.cachedRdds().stream().map(ApplicationApi::rdd).toList();
      case "environment" -> environment();
      default -> throw Refusal.noSuchPage();
    };
  }

  private StageDetail detail(Call call) {
    return status
        .stageDetail(call.number(1), call.number(2))
        .orElseThrow(
            () ->
                Refusal.unknown(
                    "attempt %d of stage %d".formatted(call.number(2), call.number(1))));
  }

  private List<ObjectNode> jobs(List<String> states) {
    return status.jobs().stream()
        .filter(job -> states.contains(stateOf(job)))
        .sorted(Comparator.comparingInt(JobStatus::jobId).reversed())
        .map(this::job)
        .toList();
  }

  private ObjectNode job(JobStatus job) {
    ObjectNode node = Nodes.object().put("jobId", job.jobId()).put("name", job.name());
    Nodes.putUnlessNull(node, "description", job.description());
    Nodes.putTime(node, "submissionTime", job.startTime());
    Nodes.putTime(node, "completionTime", job.endTime());
    Nodes.putUnlessNull(node, "jobGroup", job.group());
    List<StageStatus> stages =
        job.stageIds().stream().flatMap(id -> status.stage(id).stream()).toList();
    List<StageStatus> skipped = only(stages, State.SKIPPED);
    return node.putPOJO("stageIds", job.stageIds())
        .putPOJO("jobTags", job.tags())
        .put("status", stateOf(job))
        .put("numTasks", job.taskCount())
        .put("numActiveTasks", job.tasks().running())
        .put("numCompletedTasks", job.tasks().succeeded())
        .put("numSkippedTasks", skipped.stream().mapToLong(StageStatus::taskCount).sum())
        .put("numFailedTasks", job.tasks().failed())
        .put("numKilledTasks", job.tasks().stopped())
        .put("numCompletedIndices", job.completedTasks())
        .put("numActiveStages", only(stages, State.RUNNING).size())
        .put("numCompletedStages", only(stages, State.SUCCEEDED).size())
        .put("numSkippedStages", skipped.size())
        .put(
            "numFailedStages",
            only(stages, State.FAILED).size() + only(stages, State.STOPPED).size());
  }

  private static List<StageStatus> only(List<StageStatus> stages, State state) {
    return stages.stream().filter(stage -> stage.state() == state).toList();
  }

  private static String stateOf(JobStatus job) {
    return job.state() == State.STOPPED ? "FAILED" : job.state().name();
  }

  private static ObjectNode rdd(CachedRdd cached) {
    Event.RddInfo rdd = cached.rdd();
    return Nodes.object()
        .put("id", rdd.id())
        .put("name", Objects.requireNonNullElse(rdd.name(), rdd.operation()))
        .put("numPartitions", rdd.partitionCount())
        .put("numCachedPartitions", cached.cachedPartitions())
        .put("storageLevel", rdd.storageLevel())
        .put("memoryUsed", cached.memoryBytes())
        .put("diskUsed", cached.diskBytes());
  }

  private Map<String, Object> environment() {
    Event.ApplicationStarted started = status.application().started();
    ObjectNode runtime = Nodes.object();
    Nodes.putUnlessNull(runtime, "javaVersion", started.environment().get("java.version"));
    Nodes.putUnlessNull(runtime, "javaHome", started.environment().get("java.home"));
    return Map.of(
        "runtime",
        runtime,
        "sparkProperties",
        pairs(started.settings()),
        "systemProperties",
        pairs(started.environment()));
  }

  private static List<List<String>> pairs(Map<String, String> values) {
    return values.entrySet().stream()
        .map(entry -> List.of(entry.getKey(), entry.getValue()))
        .toList();
  }
}
