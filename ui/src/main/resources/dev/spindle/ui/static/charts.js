// The timeline and the histograms.

import { cardWidth, fill, h, memory } from "./dom.js";
import { count, exactDuration, plural } from "./format.js";

/** In the order of painting, so that a failure shows among a thousand successes on one pixel. */
const STATE_COLOURS = { succeeded: "#45ad82", running: "#4c82e8", stopped: "#e0a030", failed: "#e04848" };
const GROUP_COLOURS = ["#45ad82", "#8f7be0", "#3fb0c9", "#a3b548", "#d483c4", "#8a96a8"];
const MOST_KEYS = 12;
const LABELS_WIDTH = 96;
const AXIS_HEIGHT = 22;
const ROW_GAP = 6;
const ROOMY_HEIGHT = 420;
const TALLEST_CANVAS = 8000;

/**
 * Draws bars {row, start, end, kind} on a canvas, which copes with many thousands. A kind is a state
 * or the name of a group. Dragging zooms in. Time counts from `since` or the first bar; `describe`
 * gives a bar's tooltip, and `route` where a click on it leads.
 */
export function timeline(name, bars, { since = Infinity, rowName, describe, route }) {
  const { rows, height } = stack(bars);
  const colours = coloursOf(bars);
  const width = cardWidth() - LABELS_WIDTH;
  const origin = Math.min(since, d3.min(bars, (bar) => bar.start));
  const whole = [0, Math.max(1, d3.max(bars, (bar) => bar.end) - origin)];
  const view = memory(`timeline ${name}`, { range: null });
  const x = d3.scaleLinear().range([0, width]);
  const canvas = h("canvas", {
    width: width * devicePixelRatio,
    height: height * devicePixelRatio,
    style: { left: `${LABELS_WIDTH}px`, width: `${width}px`, height: `${height}px` },
  });
  const svg = d3.create("svg").attr("width", width + LABELS_WIDTH).attr("height", height + AXIS_HEIGHT);
  svg.selectAll("text").data(rows.filter((row) => row.height >= 6)).join("text").attr("class", "faint")
    .attr("y", (row) => row.top + row.height / 2 + 4).text((row) => rowName(row.key));
  const plot = svg.append("g").attr("transform", `translate(${LABELS_WIDTH},0)`);
  const axis = plot.append("g").attr("class", "axis").attr("transform", `translate(0,${height})`);
  const tip = h("div.tip", { hidden: "" });
  const reset = h("button", { onclick: () => zoom(null) }, "Show all");
  const edges = (bar) => {
    const left = x(bar.start - origin);
    return [left, Math.max(left + 1, x(bar.end - origin) - 1)];
  };

  function zoom(range) {
    view.range = range;
    reset.hidden = !range;
    x.domain(range ?? whole);
    const ticks = d3.utcTicks(...x.domain(), width / 110).map(Number).filter((tick) => x(tick) < width - 20);
    axis.call(d3.axisBottom(x).tickValues(ticks).tickSizeOuter(0).tickFormat(exactDuration));
    paint(canvas.getContext("2d"), rows, colours, edges, width, height);
  }

  function barAt(event) {
    const [across, down] = d3.pointer(event, plot.node());
    const row = rows.find((candidate) => down <= candidate.top + candidate.height);
    const lane = row?.lanes[Math.floor((down - row.top) / row.laneHeight)] ?? [];
    return lane.find((bar) => edges(bar)[0] - 1 <= across && across <= edges(bar)[1] + 1);
  }

  const brush = d3.brushX().extent([[0, 0], [width, height]]).on("end", ({ selection }) => {
    if (selection) {
      surface.call(brush.clear);
      const [from, to] = selection.map(x.invert);
      zoom([Math.floor(from), Math.ceil(to)]);
    }
  });
  const surface = plot.append("g").call(brush)
    .on("pointerleave", () => (tip.hidden = true))
    .on("click", (event) => {
      const bar = route && barAt(event);
      if (bar) {
        location.hash = `#/${route(bar)}`;
      }
    })
    .on("pointermove", (event) => {
      const bar = barAt(event);
      const [across, down] = d3.pointer(event, svg.node());
      tip.hidden = !bar;
      fill(tip, bar && describe(bar));
      Object.assign(tip.style, { left: `${Math.min(across + 12, width - 160)}px`, top: `${down + 16}px` });
    });

  zoom(view.range);
  const keys = colours.filter(([kind]) => colours.length <= MOST_KEYS || kind in STATE_COLOURS)
    .map(([kind, background]) => h("span", h("i", { style: { background } }), kind));
  return [h("div.chart", canvas, svg.node(), tip), h("div.legend", keys, h("span", "Drag to zoom."), reset)];
}

function coloursOf(bars) {
  const kinds = new Set(bars.map((bar) => bar.kind));
  const groups = [...kinds].filter((kind) => !(kind in STATE_COLOURS));
  return [
    ...groups.map((group, index) => [group, GROUP_COLOURS[index % GROUP_COLOURS.length]]),
    ...Object.entries(STATE_COLOURS).filter(([state]) => kinds.has(state)),
  ];
}

/** Gives each row as many lanes as it has bars at one time. */
function stack(bars) {
  const rows = d3.sort(d3.groups(bars, (bar) => bar.row), ([key]) => key).map(([key, members]) => {
    const lanes = [];
    for (const bar of d3.sort(members, (member) => member.start, (member) => member.end)) {
      const free = lanes.find((lane) => lane.at(-1).end <= bar.start);
      free ? free.push(bar) : lanes.push([bar]);
    }
    return { key, lanes };
  });
  const laneCount = d3.sum(rows, (row) => row.lanes.length);
  const laneHeight = Math.max(3, Math.min(20, Math.floor(ROOMY_HEIGHT / laneCount)));
  const squeeze = Math.min(1, TALLEST_CANVAS / devicePixelRatio / (laneCount * laneHeight + rows.length * ROW_GAP));
  let top = 0;
  for (const row of rows) {
    Object.assign(row, { top, laneHeight: laneHeight * squeeze, height: row.lanes.length * laneHeight * squeeze });
    top += row.height + ROW_GAP * squeeze;
  }
  return { rows, height: Math.ceil(top) };
}

function paint(context, rows, colours, edges, width, height) {
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.fillStyle = "#8a96a81a";
  rows.forEach((row) => context.fillRect(0, row.top, width, row.height));
  for (const [kind, colour] of colours) {
    context.fillStyle = colour;
    for (const row of rows) {
      row.lanes.forEach((lane, index) => {
        let painted = 0;
        for (const bar of lane.filter((candidate) => candidate.kind === kind)) {
          const [left, right] = edges(bar);
          if (right >= painted + 0.5 && left <= width) {
            context.fillRect(left, row.top + index * row.laneHeight, right - left, row.laneHeight * 0.88);
            painted = right;
          }
        }
      });
    }
  }
}

/** How many tasks had each value. Even one task gets a visible bar, for outliers are the point. */
export function histogram(heading, values, format, width) {
  const [BINS, HEIGHT, LEFT, TOP] = [30, 96, 48, 8];
  const most = d3.max(values);
  const x = d3.scaleLinear([0, most * (1 + 1 / BINS)], [LEFT, width - 24]);
  const bins = d3.bin().domain(x.domain()).thresholds(d3.range(1, BINS + 1).map((bin) => (bin * most) / BINS))(values);
  const y = d3.scaleLinear([0, d3.max(bins, (bin) => bin.length)], [HEIGHT, TOP]);
  const top = (bin) => Math.min(y(bin.length), HEIGHT - 3);
  const svg = d3.create("svg").attr("width", width).attr("height", HEIGHT + AXIS_HEIGHT);
  svg.append("g").attr("class", "axis").attr("transform", `translate(0,${HEIGHT})`)
    .call(d3.axisBottom(x).tickValues([0, most / 2, most]).tickFormat(format).tickSizeOuter(0));
  svg.append("g").attr("class", "axis").attr("transform", `translate(${LEFT},0)`)
    .call(d3.axisLeft(y).tickValues(y.ticks(3).filter(Number.isInteger)).tickFormat(count).tickSizeOuter(0));
  svg.append("g").selectAll("rect").data(bins.filter((bin) => bin.length > 0)).join("rect").attr("class", "bar")
    .attr("x", (bin) => x(bin.x0) + 1).attr("width", (bin) => Math.max(1, x(bin.x1) - x(bin.x0) - 1))
    .attr("y", top).attr("height", (bin) => HEIGHT - top(bin))
    .append("title").text((bin) => `${plural(bin.length, "task")} from ${format(bin.x0)} to ${format(bin.x1)}`);
  return h("div.chart", h("h3", heading), svg.node());
}
