import { card, folded, h, link } from "../dom.js";
import { plural, shorten, timeOfDay } from "../format.js";
import { executorName, failureText, links } from "./parts.js";

export function failures(view) {
  const { failures, jobs } = view.page;
  return [
    card("Failed tasks", "grouped by the exception and the line that threw it",
      failures.length > 0 ? failures.map((group, index) => failureGroup(view, group, index === 0)) : h("p.faint", "No task has failed.")),
    jobs.length > 0 && card("Failed jobs", null, [...jobs].reverse().map((job) =>
      h("div.notice.failed", link(`jobs/${job.jobId}`, h("strong", `Job ${job.jobId}: ${job.name}`)), h("div", failureText(job.jobId, job.failure ?? ""))))),
  ];
}

export function failureGroup(view, group, open = false) {
  const times = [...new Set([group.firstTime, group.lastTime].map(timeOfDay))].join(" to ");
  const places = group.executors.map((number) => executorName(view, number)).join(", ");
  return h("div.notice.failed",
    folded(group.description, h("strong", shorten(group.message, 240)), group.description, open),
    h("p.links", group.line && h("code.warn", group.line), h("span.faint", `${plural(group.count, "task")} · ${times} · ${places}`), links("stages", group.stageIds, (id) => `stage ${id}`)));
}
