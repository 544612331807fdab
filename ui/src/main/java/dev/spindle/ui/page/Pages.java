package dev.spindle.ui.page;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.JobStatus;
import dev.spindle.core.event.status.QueryStatus;
import dev.spindle.core.event.status.StageDetail;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.ui.http.Call;
import dev.spindle.ui.http.Refusal;
import dev.spindle.ui.http.Reply;
import dev.spindle.ui.http.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pages of one application, live or replayed. */
public final class Pages implements Site {
  /** A job's timeline takes stages until it has this many tasks. */
  private static final int TIMELINE_TASKS = 10_000;

  private final StatusStore status;
  private final RecentAdvice advice;
  private final boolean live;
  private final Optional<ThreadDumps> threadDumps;

  private Pages(StatusStore status, boolean live, Optional<ThreadDumps> threadDumps) {
    this.status = status;
    this.advice = new RecentAdvice(status, this::now);
    this.live = live;
    this.threadDumps = threadDumps;
  }

  public static Pages live(StatusStore status, Optional<ThreadDumps> threadDumps) {
    return new Pages(status, true, threadDumps);
  }

  public static Pages replayed(StatusStore status) {
    return new Pages(status, false, Optional.empty());
  }

  /**
   * What every page is given.
   *
   * @param now by the driver's clock, up to which whatever has not ended is drawn
   */
  record View(
      ApplicationStatus application,
      boolean live,
      boolean threadDumps,
      long now,
      Map<String, Object> page) {}

  /** A task on a job's timeline. */
  record Bar(
      int stageId,
      int stageAttempt,
      int partition,
      int executor,
      State state,
      long startTime,
      long endTime) {}

  @Override
  public Reply answer(Call call) throws IOException {
    return switch (call.head()) {
      case "" -> Assets.index();
      case "static" -> Assets.answer(call.rest());
      case "data" -> Reply.json(view(call.rest()));
      default -> throw Refusal.noSuchPage();
    };
  }

  private View view(Call call) {
    Map<String, Object> page = page(call);
    return new View(status.application(), live, threadDumps.isPresent(), now(), page);
  }

  private long now() {
    return live ? System.currentTimeMillis() : status.application().lastEventTime();
  }

  private Map<String, Object> page(Call call) {
    return switch (call.shape()) {
      case "" ->
          Map.of("advice", advice.all(), "jobs", status.jobs(), "failures", status.failures());
      case "jobs/#" -> job(call.number(1));
      case "stages" -> Map.of("stages", status.stages());
      case "stages/#" -> stage(call.number(1), latest(call.number(1)).attempt());
      case "stages/#/#" -> stage(call.number(1), call.number(2));
      case "sql" -> Map.of("queries", status.queries().stream().map(QueryView::summary).toList());
      case "sql/#" -> query(call.number(1));
      case "cache" -> Map.of("rdds", status.cachedRdds());
      case "executors" -> Map.of("executors", status.executors());
      case "threads/#" -> Map.of("dump", threads(call.number(1)));
      case "failures" -> Map.of("failures", status.failures(), "jobs", failedJobs());
      case "settings" -> Map.of();
      default -> throw Refusal.noSuchPage();
    };
  }

  private Map<String, Object> job(int jobId) {
    JobStatus job = status.job(jobId).orElseThrow(() -> Refusal.unknown("job " + jobId));
    Set<Integer> own = Set.copyOf(job.stageIds());
    List<StageStatus> stages =
        status.stages().stream().filter(stage -> own.contains(stage.stageId())).toList();
    List<StageStatus> reused =
        stages.stream()
            .flatMap(stage -> stage.parentIds().stream())
            .filter(parent -> !own.contains(parent))
            .distinct()
            .flatMap(parent -> status.stage(parent).stream())
            .toList();
    return Map.of(
        "job",
        job,
        "stages",
        stages,
        "reused",
        reused,
        "tasks",
        bars(stages),
        "advice",
        advice.on(own));
  }

  private List<Bar> bars(List<StageStatus> stages) {
    List<Bar> bars = new ArrayList<>();
    for (StageStatus stage : stages) {
      if (bars.size() < TIMELINE_TASKS) {
        status.stageDetail(stage.stageId(), stage.attempt()).stream()
            .flatMap(detail -> detail.tasks().stream())
            .map(
                task ->
                    new Bar(
                        stage.stageId(),
                        stage.attempt(),
                        task.partition(),
                        task.executor(),
                        task.state(),
                        task.startTime(),
                        task.endTime()))
            .forEach(bars::add);
      }
    }
    return bars;
  }

  private StageStatus latest(int stageId) {
    return status.stage(stageId).orElseThrow(() -> Refusal.unknown("stage " + stageId));
  }

  private Map<String, Object> stage(int stageId, int attempt) {
    int latestAttempt = latest(stageId).attempt();
    StageDetail detail =
        status
            .stageDetail(stageId, attempt)
            .orElseThrow(() -> Refusal.unknown("attempt " + attempt + " of stage " + stageId));
    List<Long> queryIds =
        jobs(detail.stage().jobIds()).stream()
            .flatMap(job -> Stream.ofNullable(job.queryId()))
            .distinct()
            .toList();
    return Map.of(
        "detail",
        detail,
        "queryIds",
        queryIds,
        "latestAttempt",
        latestAttempt,
        "advice",
        advice.on(Set.of(stageId)));
  }

  private Map<String, Object> query(int queryId) {
    QueryStatus query =
        status.query(queryId).orElseThrow(() -> Refusal.unknown("query " + queryId));
    List<JobStatus> jobs = jobs(query.jobIds());
    Set<Integer> stageIds =
        jobs.stream().flatMap(job -> job.stageIds().stream()).collect(Collectors.toSet());
    return Map.of(
        "query",
        QueryView.summary(query),
        "operators",
        QueryView.operators(query),
        "jobs",
        jobs,
        "advice",
        advice.on(stageIds));
  }

  private List<JobStatus> jobs(List<Integer> ids) {
    return ids.stream().flatMap(id -> status.job(id).stream()).toList();
  }

  private List<JobStatus> failedJobs() {
    return status.jobs().stream().filter(job -> job.state() == State.FAILED).toList();
  }

  private String threads(int executor) {
    return threadDumps
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "Thread dumps need a running application with spark.ui.threadDumpsEnabled."))
        .of(new ExecutorId(executor));
  }
}
