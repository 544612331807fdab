import { timeline } from "../charts.js";
import { card, figures, h, link, title } from "../dom.js";
import { count, duration, plural, time } from "../format.js";
import { graph } from "../graph.js";
import { table } from "../table.js";
import { failureGroup } from "./failures.js";
import { adviceCard, elapsed, failureCard, flowColumns, flowFigures, links, progressColumn, taskTimeline, timingColumns } from "./parts.js";
import { stageTable } from "./stages.js";

const FAILURES_UP_FRONT = 2;

export function overview(view) {
  const { application, page } = view;
  const { started } = application;
  const progress = application.endTime ? "finished" : view.live ? "running" : "incomplete";
  const bars = page.jobs.map((job) => ({ row: 0, start: job.startTime, end: job.startTime + elapsed(view, job), kind: job.state.toLowerCase(), job }));
  return [
    title(started.name, progress, started.applicationId, started.user, started.settings["spark.master"], `started ${time(started.time)}`,
      progress === "incomplete" && "the log has no end: the application still runs, or crashed"),
    figures([
      ["Duration", duration(elapsed(view, { startTime: started.time, endTime: application.endTime }))],
      ["Jobs", count(application.jobs)],
      ["Tasks done", count(application.tasks.succeeded)],
      ...flowFigures(application.tasks),
    ]),
    adviceCard(page.advice),
    page.failures.length > 0 && card("Failures", link("failures", `${plural(page.failures.length, "cause")}`),
      page.failures.slice(0, FAILURES_UP_FRONT).map((group) => failureGroup(view, group))),
    card("Jobs", page.jobs.length < application.jobs && `the latest ${count(page.jobs.length)} of ${count(application.jobs)}`,
      bars.length > 1 && timeline("jobs", bars, {
        rowName: () => "timeline",
        describe: ({ job }) => `Job ${job.jobId}: ${job.name}\n${duration(elapsed(view, job))}`,
        route: ({ job }) => `jobs/${job.jobId}`,
      }),
      jobTable(view, page.jobs)),
  ];
}

export function jobTable(view, jobs) {
  const labels = (job) => [job.description, job.group, ...job.tags].filter(Boolean).join(" · ");
  return table("jobs", [
    { title: "Job", kind: "number", value: (job) => job.jobId },
    {
      title: "Action",
      kind: "text",
      value: (job) => `${job.name} ${labels(job)}`,
      cell: (job) => [link(`jobs/${job.jobId}`, job.name), h("div.faint", labels(job))],
    },
    ...timingColumns(view),
    progressColumn((job) => job.completedTasks),
    ...flowColumns(),
  ], [...jobs].reverse(), { empty: "No job has started yet." });
}

export function job(view) {
  const { job, stages, reused, tasks, advice } = view.page;
  const latest = new Map([...reused, ...stages].map((stage) => [stage.stageId, stage]));
  const node = (stage) => {
    const isReused = reused.includes(stage);
    const progress = isReused ? "output reused" : stage.endTime ? duration(elapsed(view, stage)) : stage.state.toLowerCase();
    const [step, line = ""] = stage.name.split(/ at (.*)/s);
    return {
      id: stage.stageId,
      inputs: isReused ? [] : stage.parentIds,
      lines: [`Stage ${stage.stageId}: ${step}`, line, `${plural(stage.taskCount, "task")} · ${progress}`],
      tone: isReused ? "skipped" : stage.state,
      route: `stages/${stage.stageId}`,
    };
  };
  const consumersFirst = [...[...job.stageIds].reverse(), ...reused.map((stage) => stage.stageId)];
  const nodes = consumersFirst.filter((id) => latest.has(id)).map((id) => node(latest.get(id)));
  return [
    title(`Job ${job.jobId}: ${job.name}`, job.state, job.description, job.group && `group ${job.group}`, `started ${time(job.startTime)}`),
    figures([
      ["Duration", duration(elapsed(view, job))],
      ["Tasks done", `${count(job.completedTasks)} / ${count(job.taskCount)}`],
      ...flowFigures(job.tasks),
    ]),
    failureCard(job),
    adviceCard(advice),
    nodes.length > 0 && card("DAG", job.queryId !== null && links("sql", [job.queryId], (id) => `query ${id}`), graph(nodes)),
    taskTimeline(view, job, tasks, ({ task }) => `stages/${task.stageId}/${task.stageAttempt}`),
    card("Stages", null, stageTable(view, stages)),
  ];
}
