import { histogram } from "../charts.js";
import { card, cardWidth, figures, h, link, title } from "../dom.js";
import { count, duration, plural, time } from "../format.js";
import { graph } from "../graph.js";
import { amount, table } from "../table.js";
import {
  MEASURES, adviceCard, elapsed, executorName, failureCard, failureText, flowColumns, flowFigures, links,
  progressColumn, taskTimeline, timingColumns,
} from "./parts.js";

const QUANTILES = { min: "Least", p25: "25%", median: "Median", p75: "75%", p95: "95%", max: "Most" };
const CHARTED = [MEASURES.runTime, MEASURES.input, MEASURES.shuffleRead, MEASURES.recordsRead, MEASURES.shuffleWrite, MEASURES.output];

export function stages(view) {
  const kept = new Set(view.page.stages.map((stage) => stage.stageId)).size;
  const note = kept < view.application.stages && `the latest ${count(kept)} of ${count(view.application.stages)}`;
  return card("Stages", note, stageTable(view, view.page.stages));
}

export function stageTable(view, attempts) {
  const name = (stage) => [link(`stages/${stage.stageId}/${stage.attempt}`, stage.name), stage.attempt > 0 && h("span.warn", ` retry ${stage.attempt}`)];
  return table("stages", [
    { title: "Stage", kind: "number", value: (stage) => stage.stageId },
    { title: "Ends with", kind: "text", value: (stage) => stage.name, cell: name },
    ...timingColumns(view),
    progressColumn(done),
    ...flowColumns(),
  ], [...attempts].reverse(), { empty: "No stage is known." });
}

export function stage(view) {
  const { detail, queryIds, latestAttempt, advice } = view.page;
  const { stage } = detail;
  const relatives = h("span.links",
    links("sql", queryIds.slice(-5), (id) => `query ${id}`),
    links("jobs", stage.jobIds.slice(-5), (id) => `job ${id}`),
    links("stages", stage.parentIds, (id) => `reads stage ${id}`),
    latestAttempt > 0 && links(`stages/${stage.stageId}`, d3.range(latestAttempt + 1), (attempt) => (attempt ? `retry ${attempt}` : "first attempt")));
  return [
    title(`Stage ${stage.stageId}: ${stage.name}`, stage.state, stage.attempt > 0 && `retry ${stage.attempt}`, stage.startTime && `started ${time(stage.startTime)}`),
    figures([
      ["Duration", duration(elapsed(view, stage))],
      ["Tasks done", `${count(done(stage))} / ${count(stage.taskCount)}`],
      ...flowFigures(stage.tasks),
    ]),
    failureCard(stage),
    adviceCard(advice, false),
    stage.rdds.length > 0 && card("Steps", relatives, graph(calls(stage.rdds).reverse().map(step))),
    taskTimeline(view, stage, detail.tasks),
    stage.tasks.succeeded > 0 && card("Distributions", `over the tasks that succeeded${detail.sampled ? "; the least and the most are exact, the rest is from a sample" : ""}`,
      histograms(detail), quantiles(detail)),
    Object.keys(detail.byExecutor).length > 1 && card("Executors", null, executorTable(view, detail)),
    card("Tasks", detail.sampled && "an even sample, with the slowest, the largest and the first failures", taskTable(view, detail)),
  ];
}

function done(stage) {
  return Math.min(stage.taskCount, stage.tasks.succeeded);
}

/** One call such as join makes several RDDs in a row, which are shown as its last. */
function calls(rdds) {
  const consumers = d3.rollup(rdds.flatMap((rdd) => rdd.parentIds), (ids) => ids.length, (id) => id);
  const kept = new Map();
  for (const rdd of rdds) {
    const parent = rdd.parentIds.length === 1 && kept.get(rdd.parentIds[0]);
    const isSameCall = parent && parent.operation === rdd.operation && parent.location === rdd.location;
    if (isSameCall && consumers.get(parent.id) === 1 && !parent.storageLevel && !parent.name) {
      kept.delete(parent.id);
      kept.set(rdd.id, { ...rdd, parentIds: parent.parentIds, shuffleParentIds: [...parent.shuffleParentIds, ...rdd.shuffleParentIds] });
    } else {
      kept.set(rdd.id, rdd);
    }
  }
  return [...kept.values()];
}

function step(rdd) {
  const facts = [`RDD ${rdd.id}`, rdd.storageLevel ?? (rdd.shuffleParentIds.length > 0 ? "reads a shuffle" : plural(rdd.partitionCount, "partition"))];
  return {
    id: rdd.id,
    inputs: rdd.parentIds,
    lines: [rdd.name ? `${rdd.operation}: ${rdd.name}` : rdd.operation, rdd.location, facts.join(" · ")],
    tone: rdd.storageLevel && "cached",
  };
}

function readsQueryShuffle(stage) {
  return stage.rdds.some((rdd) => rdd.ofQuery && rdd.shuffleParentIds.length > 0);
}

/** A query shuffles batches of rows, whose number says nothing. */
function measuresOf(stage, measures) {
  const ofBatches = [readsQueryShuffle(stage) && MEASURES.recordsRead, stage.rdds.at(-1)?.ofQuery && MEASURES.recordsWritten];
  return measures.filter((measure) => !ofBatches.includes(measure));
}

function histograms({ stage, tasks }) {
  const succeeded = tasks.filter((task) => task.state === "SUCCEEDED");
  const charted = measuresOf(stage, CHARTED).filter(({ of }) => succeeded.some((task) => of(task.metrics) > 0));
  const width = Math.min(560, Math.max(280, Math.floor(cardWidth() / charted.length) - 24));
  return succeeded.length > 1 && h("div.histograms", charted.map(({ title, of, format }) =>
    histogram(`Tasks by ${title.toLowerCase()}`, succeeded.map((task) => of(task.metrics)), format, width)));
}

function quantiles({ stage, distributions, shuffleRead }) {
  const metricsAt = (quantile) => Object.fromEntries(Object.entries(distributions).map(([metric, spread]) => [metric, spread[quantile]]));
  // A quantile of a sum is not the sum of its parts' quantiles.
  const at = (measure, quantile) => (measure === MEASURES.shuffleRead ? shuffleRead[quantile] : measure.of(metricsAt(quantile)));
  const columns = Object.entries(QUANTILES).map(([quantile, title]) =>
    ({ title, kind: "number", value: (measure) => at(measure, quantile), cell: (measure) => measure.format(at(measure, quantile)) }));
  return table("distributions", [{ title: "Per task", value: (measure) => measure.title }, ...columns],
    measuresOf(stage, Object.values(MEASURES)).filter((measure) => at(measure, "max") > 0));
}

function executorTable(view, { byExecutor }) {
  const rows = Object.entries(byExecutor).map(([id, tasks]) => ({ id: Number(id), tasks }));
  return table("executors", [
    { title: "Executor", value: (row) => row.id, cell: (row) => executorName(view, row.id) },
    amount("Tasks done", (row) => row.tasks.succeeded, count, false),
    amount("Failed", (row) => row.tasks.failed, count),
    amount("Task time", (row) => row.tasks.busyMillis, duration, false),
    ...flowColumns(),
  ], rows);
}

function taskTable(view, { stage, tasks, distributions }) {
  // The keys of a query or of repartition are bucket numbers. The latter's tasks are all alike.
  const mayBeHot = (task) => !readsQueryShuffle(stage) && task.metrics.SHUFFLE_READ_RECORDS > 2 * distributions.SHUFFLE_READ_RECORDS.median;
  const hotKeys = (task) => task.notes.filter((note) => note.kind === "HOT_KEY" && mayBeHot(task))
    .map((note) => `key ${note.subject}: about ${note.amount}% of its records`).join("; ");
  return table("tasks", [
    { title: "Partition", kind: "number", value: (task) => task.partition },
    { ...amount("Retry", (task) => task.attempt, count), cell: (task) => (task.speculative ? "speculative" : task.attempt || "") },
    { title: "Executor", value: (task) => executorName(view, task.executor) },
    ...timingColumns(view),
    ...flowColumns((task) => task.metrics),
    {
      title: "Notes",
      kind: "text",
      optional: true,
      value: (task) => task.failure ?? hotKeys(task),
      cell: (task) => (task.failure ? failureText(task.taskId, task.failure) : hotKeys(task)),
    },
  ], d3.sort(tasks, (task) => task.state === "SUCCEEDED", (task) => -elapsed(view, task)), { empty: "No task has started." });
}
