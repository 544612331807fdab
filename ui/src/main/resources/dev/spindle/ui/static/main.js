// Shows the page that the address names, and keeps it fresh while the application runs.

import { fill, h } from "./dom.js";
import { count } from "./format.js";
import { applications } from "./pages/applications.js";
import { cache } from "./pages/cache.js";
import { executors, threads } from "./pages/executors.js";
import { failures } from "./pages/failures.js";
import { job, overview } from "./pages/jobs.js";
import { settings } from "./pages/settings.js";
import { queries, query } from "./pages/sql.js";
import { stage, stages } from "./pages/stages.js";

const REFRESH_MILLIS = 2000;

/** By a route's first word: its tab, its list, and its page for one item. */
const SECTIONS = {
  "": { tab: "Jobs", list: overview },
  jobs: { under: "", item: job },
  stages: { tab: "Stages", list: stages, item: stage },
  sql: { tab: "SQL", list: queries, item: query },
  cache: { tab: "Cache", list: cache },
  executors: { tab: "Executors", list: executors },
  threads: { under: "executors", item: threads, still: true },
  failures: { tab: "Failures", list: failures },
  settings: { tab: "Settings", list: settings, still: true },
};

const [header, problem, main] = ["header", "problem", "main"].map((id) => document.getElementById(id));
let shown = null;
let latestLoad = 0;
let timer;
let pointerIsDown = false;

async function load() {
  clearTimeout(timer);
  const thisLoad = ++latestLoad;
  const route = location.hash.replace(/^#\/?/, "");
  const began = performance.now();
  const { view, error } = await fetchView(route);
  if (thisLoad !== latestLoad) {
    return;
  }
  problem.hidden = !error;
  fill(problem, error);
  const isRefresh = shown?.route === route;
  if (view && !(isRefresh && isInUse())) {
    shown = { route, view };
    draw(isRefresh);
  } else if (!isRefresh) {
    shown = null;
    fill(main, []);
  }
  if (shown?.view.live && !SECTIONS[route.split("/")[0]].still) {
    // A page that is slow to make is asked for less often, to spare the driver.
    timer = setTimeout(refresh, Math.max(REFRESH_MILLIS, 4 * (performance.now() - began)));
  }
}

async function fetchView(route) {
  if (!/^[a-z0-9/]*$/.test(route)) {
    return { error: "There is no such page." };
  }
  try {
    const response = await fetch(`data/${route}`);
    if (response.ok) {
      return { view: await response.json() };
    }
    if (response.headers.get("Content-Type")?.startsWith("text/plain")) {
      return { error: await response.text() };
    }
  } catch (failure) {
    console.info(failure);
  }
  return { error: "The server no longer answers. If the application has ended, reload to see where YARN's link now leads." };
}

function refresh() {
  if (document.hidden) {
    timer = setTimeout(refresh, REFRESH_MILLIS);
  } else {
    load();
  }
}

/** Redrawing would take away what the user is typing, selecting or dragging. */
function isInUse() {
  return pointerIsDown || document.activeElement.tagName === "INPUT" || !getSelection().isCollapsed;
}

function draw(keepScrolling) {
  const { route, view } = shown;
  const [word, ...ids] = route.split("/").filter(Boolean);
  const section = SECTIONS[word ?? ""];
  const page = view.applications ? applications : ids.length > 0 ? section.item : section.list;
  const scrollers = () => [...main.querySelectorAll(".scroll, .graph, pre")];
  const positions = keepScrolling ? scrollers().map((element) => [element.scrollLeft, element.scrollTop]) : [];
  drawHeader(view.application, section.under ?? word ?? "", view.live);
  fill(main, page(view, ...ids.map(Number)));
  scrollers().slice(0, positions.length).forEach((element, index) => element.scrollTo(...positions[index]));
  main.dataset.route = route;
  if (!keepScrolling) {
    scrollTo(0, 0);
  }
}

function drawHeader(application, current, live) {
  // A replayed application lies at history/ID/ or history/ID/ATTEMPT/.
  const home = application && !live ? location.pathname.replace(/history\/[^/]+\/(\d+\/)?$/, "") : "#/";
  const failed = application?.tasks.failed || application?.failedJobs;
  const tabs = Object.entries(SECTIONS).filter(([, section]) => section.tab).map(([word, { tab }]) =>
    h("a", { href: `#/${word}`, "aria-current": word === current && "page" }, tab,
      word === "failures" && failed > 0 && h("span.count", count(failed))));
  fill(header, [
    h("a.brand", { href: home }, "Spindle"),
    application && [h("nav", tabs), h("span.name", application.started.name)],
  ]);
  document.title = `${application?.started.name ?? "History"} · Spindle`;
}

addEventListener("hashchange", load);
addEventListener("resize", () => shown && !isInUse() && draw(true));
addEventListener("pointerdown", (event) => (pointerIsDown = event.button === 0));
addEventListener("pointerup", () => (pointerIsDown = false));
addEventListener("pointercancel", () => (pointerIsDown = false));
load();
