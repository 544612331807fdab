import { card, externalLink, folded, h, link, state } from "../dom.js";
import { bytes, count, duration, plural, time } from "../format.js";
import { amount, table } from "../table.js";
import { executorName, failureText, flowColumns, isLocal } from "./parts.js";

const TASK_FRAME = "dev.spindle.core.execution.TaskRunner.";
const MODULE = /^at (app\/\/|[\w.]+@[^/]+\/)/gm;

export function executors(view) {
  const all = view.page.executors;
  const alive = all.filter((executor) => executor.alive);
  const inspect = (id, logLinks, isAlive) => h("span.links",
    Object.entries(logLinks).map(([name, url]) => externalLink(url, name)),
    view.threadDumps && isAlive && link(`threads/${id}`, "threads"));
  const driver = inspect(0, view.application.started.logLinks, true);
  const heap = ({ tasks: { metrics } }) => `${bytes(metrics.PEAK_HEAP_BYTES)} of ${bytes(metrics.HEAP_LIMIT_BYTES)}`;
  const status = (executor) => (!executor.alive ? "removed" : view.application.endTime ? "finished" : "alive");
  return [
    card("Executors", view.live && `${count(alive.length)} alive, with ${plural(view.application.slots, "slot")}`, table("executors", [
      { title: "Executor", value: (executor) => executor.id, cell: (executor) => executorName(view, executor.id) },
      { title: "Host", value: (executor) => executor.host },
      { title: "State", value: status, cell: (executor) => h("span", { title: `added ${time(executor.addTime)}` }, state(status(executor))) },
      amount("Slots", (executor) => executor.slots, count, false),
      amount("Running", (executor) => executor.tasks.running, count),
      amount("Done", (executor) => executor.tasks.succeeded, count, false),
      amount("Failed", (executor) => executor.tasks.failed, count),
      amount("Task time", (executor) => executor.tasks.busyMillis, duration, false),
      ...flowColumns(),
      amount("Cached", (executor) => executor.cachedMemoryBytes + executor.cachedDiskBytes, bytes),
      { ...amount("Peak heap", (executor) => executor.tasks.metrics.PEAK_HEAP_BYTES, bytes), cell: heap },
      {
        title: "Inspect",
        optional: true,
        value: (executor) => Object.keys(executor.logLinks).length > 0 || view.threadDumps,
        cell: (executor) => inspect(executor.id, executor.logLinks, executor.alive),
      },
    ], all, { empty: "No executor has registered yet." })),
    !isLocal(view) && driver.hasChildNodes() && card("Driver", null, driver),
    alive.length < all.length && card("Removed", null, table("removals", [
      { title: "Executor", value: (executor) => executor.id, cell: (executor) => executorName(view, executor.id) },
      { title: "When", value: (executor) => time(executor.removeTime) },
      { title: "Why", kind: "text", value: (executor) => executor.removeReason, cell: (executor) => failureText(executor.id, executor.removeReason) },
    ], all.filter((executor) => !executor.alive))),
  ];
}

export function threads(view, executor) {
  const all = view.page.dump.trim().split("\n\n").map((paragraph) => {
    const [name, activity, ...frames] = paragraph.replace(MODULE, "at ").split("\n");
    const matters = (name === "main" && executorName(view, executor) === "driver") || frames.some((frame) => frame.includes(TASK_FRAME));
    return { name, activity, frames, matters };
  });
  return card(`Threads of ${executorName(view, executor)}`, `taken at ${time(view.now)}; reload for a new dump`,
    d3.sort(all, (thread) => !thread.matters, (thread) => thread.name).map(({ name, activity, frames, matters }) =>
      h("div.thread", folded(name, [h("strong", name), h("span.faint", `  ${activity}`)], frames.join("\n") || "No Java frames.", matters))));
}
