// What several pages show in the same way.

import { timeline } from "../charts.js";
import { card, folded, h, link, state } from "../dom.js";
import { bytes, count, duration, shorten, timeOfDay } from "../format.js";
import { amount } from "../table.js";

const NANOS_PER_MILLI = 1e6;

/** Each reads a task's metrics, or the totals of several. The names are the server's. */
export const MEASURES = {
  runTime: { title: "Run time", of: (metrics) => metrics.RUN_NANOS / NANOS_PER_MILLI, format: duration },
  cpu: { title: "CPU", of: (metrics) => metrics.CPU_NANOS / NANOS_PER_MILLI, format: duration },
  gc: { title: "GC", of: (metrics) => metrics.GC_MILLIS, format: duration },
  wait: { title: "Fetch wait", of: (metrics) => metrics.SHUFFLE_WAIT_NANOS / NANOS_PER_MILLI, format: duration },
  input: { title: "Input", of: (metrics) => metrics.INPUT_BYTES, format: bytes },
  shuffleRead: { title: "Shuffle read", of: (metrics) => metrics.SHUFFLE_LOCAL_BYTES + metrics.SHUFFLE_REMOTE_BYTES, format: bytes },
  shuffleWrite: { title: "Shuffle write", of: (metrics) => metrics.SHUFFLE_WRITTEN_BYTES, format: bytes },
  output: { title: "Output", of: (metrics) => metrics.OUTPUT_BYTES, format: bytes },
  spill: { title: "Spill", of: (metrics) => metrics.SPILLED_BYTES, format: bytes },
  memory: { title: "Peak memory", of: (metrics) => metrics.PEAK_MEMORY_BYTES, format: bytes },
  inputRecords: { title: "Input records", of: (metrics) => metrics.INPUT_RECORDS, format: count },
  recordsRead: { title: "Shuffle records read", of: (metrics) => metrics.SHUFFLE_READ_RECORDS, format: count },
  recordsWritten: { title: "Shuffle records written", of: (metrics) => metrics.SHUFFLE_WRITTEN_RECORDS, format: count },
  outputRecords: { title: "Output records", of: (metrics) => metrics.OUTPUT_RECORDS, format: count },
};

const FLOW = [MEASURES.input, MEASURES.shuffleRead, MEASURES.shuffleWrite, MEASURES.output, MEASURES.spill, MEASURES.gc];

export function flowColumns(metricsOf = (row) => row.tasks.metrics) {
  return FLOW.map(({ title, of, format }) => amount(title, (row) => of(metricsOf(row)), format));
}

export function flowFigures({ busyMillis, metrics }) {
  const nonZero = FLOW.filter(({ of }) => of(metrics) > 0);
  return [["Task time", duration(busyMillis)], ...nonZero.map(({ title, of, format }) => [title, format(of(metrics))])];
}

export function elapsed(view, item) {
  return item.startTime ? Math.max(0, (item.endTime || view.now) - item.startTime) : 0;
}

export function timingColumns(view) {
  return [
    { title: "State", value: (row) => row.state, cell: (row) => state(row.state) },
    { title: "Started", value: (row) => row.startTime, cell: (row) => (row.startTime ? timeOfDay(row.startTime) : "") },
    amount("Duration", (row) => elapsed(view, row), duration, false),
  ];
}

export function progressColumn(done) {
  const cell = (row) => h(`div.progress.${row.state.toLowerCase()}`,
    h("div.track", h("div.fill", { style: { width: `${(100 * done(row)) / Math.max(1, row.taskCount)}%` } })),
    `${count(done(row))} / ${count(row.taskCount)}`,
    row.tasks.running > 0 && h("span.faint", `${count(row.tasks.running)} running`),
    row.tasks.failed > 0 && h("span.bad", `${count(row.tasks.failed)} failed`));
  return { title: "Tasks", value: (row) => row.taskCount, cell };
}

export function links(section, ids, label = String) {
  return h("span.links", ids.map((id) => link(`${section}/${id}`, label(id))));
}

export function isLocal(view) {
  return /^local(\[|$)/.test(view.application.started.settings["spark.master"]);
}

export function executorName(view, number) {
  return number === 0 || isLocal(view) ? "driver" : `executor ${number}`;
}

export function adviceCard(advice, linksToStages = true) {
  return advice.length > 0 && card("Advice", null, advice.map((item) => h("div.notice", { "data-advice": item.kind },
    h("p.links", h("strong", linksToStages && item.stageId !== null ? link(`stages/${item.stageId}`, item.title) : item.title),
      [item.line, item.setting].filter((place) => place && !item.title.includes(place)).map((place) => h("code.warn", place))),
    h("p", item.finding),
    h("p.remedy", item.remedy))));
}

/** The first line of a failure, which opens to the whole of it. */
export function failureText(name, text) {
  const summary = shorten(text.split("\n", 1)[0], 240);
  return summary === text ? text : folded(name, summary, text);
}

export function failureCard(item) {
  return item.failure && card(item.state === "FAILED" ? "Why it failed" : "Why it was stopped", null,
    h("div.notice.failed", failureText("failure", item.failure)));
}

/** `tasks` may be a sample of those of `owner`, which is a job or a stage. */
export function taskTimeline(view, owner, tasks, route) {
  const ended = owner.tasks.succeeded + owner.tasks.failed + owner.tasks.stopped;
  const kind = (task) => (task.state === "SUCCEEDED" && task.stageId !== undefined ? `stage ${task.stageId}` : task.state.toLowerCase());
  const bars = tasks.map((task) => ({ row: task.executor, start: task.startTime, end: task.startTime + elapsed(view, task), kind: kind(task), task }));
  const describe = ({ task }) => [
    task.stageId !== undefined && `Stage ${task.stageId}, `,
    `partition ${task.partition}\n${task.state.toLowerCase()}, ${duration(elapsed(view, task))}`,
  ];
  const drawn = tasks.filter((task) => task.state !== "RUNNING").length;
  const note = drawn < ended && `a sample of ${count(drawn)} of ${count(ended)} tasks, so gaps are not idle time`;
  return tasks.length > 0 && card("Tasks by executor", note,
    timeline("tasks", bars, { since: owner.startTime, rowName: (number) => executorName(view, number), describe, route }));
}
